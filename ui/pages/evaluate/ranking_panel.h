#pragma once

class QWidget;

namespace fraudlens {

class Evaluation;

/// The table of models beside the box plot of their folds.
[[nodiscard]] QWidget* makeRankingPanel(Evaluation& evaluation);

} // namespace fraudlens
