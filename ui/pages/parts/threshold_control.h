#pragma once

class QWidget;

namespace fraudlens {

class Evaluation;

/// A slider over the chosen model's scores, and a box with the exact threshold.
[[nodiscard]] QWidget* makeThresholdControl(Evaluation& evaluation);

} // namespace fraudlens
