#pragma once

class QWidget;

namespace fraudlens {

class Desk;

/// The cases to work through, beside the one that is being judged.
[[nodiscard]] QWidget* makeQueueTab(Desk& desk);

} // namespace fraudlens
