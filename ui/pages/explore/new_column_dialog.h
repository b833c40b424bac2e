#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// Makes a column from a formula, or changes or removes one that was made before.
void askForNewColumn(QWidget* parent, Workspace& workspace);

} // namespace fraudlens
