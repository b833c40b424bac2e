#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// Cards that shared devices or addresses join, by their positives.
[[nodiscard]] QWidget* makeRingsTab(Workspace& workspace);

} // namespace fraudlens
