#pragma once

#include <cstddef>

class QWidget;

namespace fraudlens {

class Workspace;

/// Asks for a rule, and adds it to the comparison.
void askForRule(QWidget* parent, Workspace& workspace);
/// The same dialog for the rule at this place among the entries.
void editRule(QWidget* parent, Workspace& workspace, std::size_t place);

} // namespace fraudlens
