#include "core/metrics/slider_scale.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace fraudlens {
namespace {

double positionOfPoint(const ThresholdCurve& curve, std::size_t index) {
    // Some travel goes by point, so that a few large ties do not squeeze the others together.
    constexpr double evenPart = 0.2;
    const Confusion counts = curve.point(index).counts;
    const auto squeeze = [&](double alerts) {
        return alerts / (alerts + std::max(counts.positives(), 1.0));
    };
    return 1 - std::lerp(squeeze(counts.alerts()) / squeeze(counts.rows()),
                         static_cast<double>(index + 1) / curve.size(), evenPart);
}

} // namespace

double sliderPosition(const ThresholdCurve& curve, double threshold) {
    const std::size_t alerted = curve.pointsAlerted(threshold);
    return alerted == 0 ? 1 : positionOfPoint(curve, alerted - 1);
}

double thresholdAtPosition(const ThresholdCurve& curve, double position) {
    std::size_t index = *std::ranges::partition_point(
        std::views::iota(std::size_t{0}, curve.size()), [&](std::size_t point) {
            return point + 1 < curve.size() && positionOfPoint(curve, point) > position;
        });
    if (index > 0 &&
        positionOfPoint(curve, index - 1) - position < position - positionOfPoint(curve, index)) {
        --index;
    }
    return curve.point(index).threshold;
}

double stepThreshold(const ThresholdCurve& curve, double threshold, int steps) {
    const auto alerted = static_cast<std::ptrdiff_t>(curve.pointsAlerted(threshold));
    if (alerted == 0 && steps >= 0) {
        return threshold;
    }
    const auto last = static_cast<std::ptrdiff_t>(curve.size()) - 1;
    const auto index = std::clamp<std::ptrdiff_t>(alerted - 1 - steps, 0, last);
    return curve.point(static_cast<std::size_t>(index)).threshold;
}

} // namespace fraudlens
