#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// What would make a result wrong and what was done about it, each with its undo. It is hidden
/// while there is nothing to say.
[[nodiscard]] QWidget* makeFindingsList(Workspace& workspace);

} // namespace fraudlens
