#pragma once

class QWidget;

namespace fraudlens {

class Tuner;

/// The table of models beside the box plot of their folds.
[[nodiscard]] QWidget* makeRankingPanel(Tuner& tuner);

} // namespace fraudlens
