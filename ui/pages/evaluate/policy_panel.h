#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// The rules that allow, review or block, with what each adds to the rest.
[[nodiscard]] QWidget* makePolicyPanel(Workspace& workspace);

} // namespace fraudlens
