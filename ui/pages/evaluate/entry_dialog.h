#pragma once

#include <cstddef>

class QWidget;

namespace fraudlens {

class Evaluation;

/// The settings and balancing of one listed model, from its line in the catalogue.
void showEntrySettings(QWidget* parent, Evaluation& evaluation, std::size_t place);

} // namespace fraudlens
