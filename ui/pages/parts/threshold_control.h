#pragma once

class QWidget;

namespace fraudlens {

class Tuner;

enum class Handle { Review, Block };

/// Both follow the chosen model's thresholds and set them. The block one shows only where there is
/// one.
[[nodiscard]] QWidget* makeThresholdSlider(Tuner& tuner);
[[nodiscard]] QWidget* makeThresholdBox(Tuner& tuner, Handle handle = Handle::Review);

} // namespace fraudlens
