#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// Asks for a rule, and adds it to the comparison.
void askForRule(QWidget* parent, Workspace& workspace);

} // namespace fraudlens
