#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// The cases to work through, beside the one that is being judged.
[[nodiscard]] QWidget* makeQueueTab(Workspace& workspace);

} // namespace fraudlens
