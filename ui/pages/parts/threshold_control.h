#pragma once

class QWidget;

namespace fraudlens {

class Tuner;

/// Both follow the chosen model's threshold and set it.
[[nodiscard]] QWidget* makeThresholdSlider(Tuner& tuner);
[[nodiscard]] QWidget* makeThresholdBox(Tuner& tuner);

} // namespace fraudlens
