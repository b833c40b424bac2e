#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// The table of models beside the box plot of their folds.
[[nodiscard]] QWidget* makeRankingPanel(Workspace& workspace);

} // namespace fraudlens
