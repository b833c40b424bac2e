#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// Which of today's cards are fraud?
[[nodiscard]] QWidget* makeReviewPage(Workspace& workspace);

} // namespace fraudlens
