#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// Runs the ticked models on each class against the rest, and shows the results.
void showEachClass(QWidget* parent, Workspace& workspace);

} // namespace fraudlens
