#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// Which columns matter to the model, and how its score moves with one of them.
[[nodiscard]] QWidget* makeDriversTab(Workspace& workspace);

} // namespace fraudlens
