#pragma once

#include "core/metrics/threshold_curve.h"

namespace fraudlens {

/// Where a threshold lies on a slider, from 0 (every row is an alert) to 1 (none is). Thresholds
/// that raise about as many alerts as there are positives get most of the travel.
[[nodiscard]] double sliderPosition(const ThresholdCurve& curve, double threshold);

/// The observed score nearest to a position.
[[nodiscard]] double thresholdAtPosition(const ThresholdCurve& curve, double position);

/// The observed score `steps` points above (or below) a threshold, stopping at the ends.
[[nodiscard]] double stepThreshold(const ThresholdCurve& curve, double threshold, int steps);

} // namespace fraudlens
