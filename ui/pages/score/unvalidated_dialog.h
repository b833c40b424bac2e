#pragma once

#include "core/fitting/entry.h"

#include <functional>

class QWidget;

namespace fraudlens {

class Workspace;

/// Asks for a model and a threshold, where the rows are too few to validate or have no labels.
void askForUnvalidatedModel(QWidget* parent, const Workspace& workspace,
                            const std::function<void(const Entry&, const Policy&)>& then);

} // namespace fraudlens
