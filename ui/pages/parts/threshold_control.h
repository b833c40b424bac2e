#pragma once

class QWidget;

namespace fraudlens {

class Evaluation;

/// Both follow the chosen model's threshold and set it.
[[nodiscard]] QWidget* makeThresholdSlider(Evaluation& evaluation);
[[nodiscard]] QWidget* makeThresholdBox(Evaluation& evaluation);

} // namespace fraudlens
