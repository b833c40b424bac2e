#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// Whether the book's model still works, and the way to a new one.
[[nodiscard]] QWidget* makeMonitorTab(Workspace& workspace);

} // namespace fraudlens
