#include "core/present/curve_shapes.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace fraudlens {

PlotPoint plotPoint(const Confusion& counts, CurveView view) {
    switch (view) {
    case CurveView::Roc:
        return {counts.fp / (counts.fp + counts.tn), counts.recall()};
    case CurveView::Gain:
        return {counts.alerts() / counts.rows(), counts.recall()};
    case CurveView::PrecisionRecall:
        break;
    }
    return {counts.recall(), counts.precision().value_or(1)};
}

std::vector<PlotPoint> outline(const ThresholdCurve& corners, CurveView view) {
    const bool steps = view == CurveView::PrecisionRecall;
    std::vector<PlotPoint> line;
    line.reserve(2 * corners.size() + 1);
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const PlotPoint next = plotPoint(corners.point(index).counts, view);
        if (line.empty()) {
            line.push_back({0, steps ? next.y : 0});
        }
        const PlotPoint last = line.back();
        // Each rise in recall is drawn at the precision that it ends with, as AP counts it.
        if (steps && next.x != last.x && next.y != last.y) {
            line.push_back({last.x, next.y});
        }
        line.push_back(next);
    }
    return line;
}

std::vector<PlotPoint> bandAround(std::span<const std::vector<PlotPoint>> lines) {
    constexpr std::size_t steps = 100;
    constexpr double leftOut = 0.1;
    std::vector<PlotPoint> band(2 * (steps + 1));
    std::vector<double> heights(lines.size());
    for (std::size_t step = 0; step <= steps; ++step) {
        const double x = static_cast<double>(step) / steps;
        std::ranges::transform(lines, heights.begin(), [x](const std::vector<PlotPoint>& line) {
            const auto after =
                std::ranges::lower_bound(line.begin(), line.end() - 1, x, {}, &PlotPoint::x);
            return after == line.begin() || after->x <= x
                       ? after->y
                       : std::lerp(after[-1].y, after->y,
                                   (x - after[-1].x) / (after->x - after[-1].x));
        });
        std::ranges::sort(heights);
        const double place = leftOut * (heights.size() - 1);
        const auto whole = static_cast<std::ptrdiff_t>(place);
        band[step] = {x,
                      std::lerp(heights.begin()[whole], heights.begin()[whole + 1], place - whole)};
        band[band.size() - 1 - step] = {
            x, std::lerp(heights.rbegin()[whole], heights.rbegin()[whole + 1], place - whole)};
    }
    return band;
}

double nearestThreshold(const ThresholdCurve& curve, CurveView view, PlotPoint target) {
    const auto pointAt = [&](std::size_t index) {
        return plotPoint(curve.point(index).counts, view);
    };
    const auto distance = [&](std::size_t index) {
        const PlotPoint point = pointAt(index);
        return std::abs(point.x - target.x) + std::abs(point.y - target.y);
    };
    // Strides that grow with the index see the few top scores one by one and the long tail
    // coarsely; the best stride is then searched in full.
    const auto stride = [](std::size_t index) { return 1 + index / 512; };
    std::size_t best = 0;
    for (std::size_t index = 0; index < curve.size(); index += stride(index)) {
        best = distance(index) < distance(best) ? index : best;
    }
    const auto around = std::views::iota(best - std::min(best, stride(best)),
                                         std::min(curve.size(), best + stride(best) + 1));
    return curve.point(std::ranges::min(around, {}, distance)).threshold;
}

double thresholdAlong(const Candidates& candidates, CurveView view, double x) {
    if (candidates.size == 0) {
        return noAlertsThreshold;
    }
    const auto places = std::views::iota(std::size_t{0}, candidates.size - 1);
    const auto reached = std::ranges::partition_point(places, [&](std::size_t index) {
        return plotPoint(candidates.at(index).counts, view).x < x;
    });
    return candidates.at(static_cast<std::size_t>(reached - places.begin())).threshold;
}

std::vector<OperatingPoint> evenThresholds(const ThresholdCurve& curve, std::size_t count) {
    const double lowest = curve.point(curve.size() - 1).threshold;
    const double highest = curve.point(0).threshold;
    std::vector<OperatingPoint> points;
    points.reserve(count);
    for (std::size_t step = 0; step < count; ++step) {
        points.push_back(curve.at(std::lerp(lowest, highest, step / (count - 1.0))));
    }
    return points;
}

Histogram scoreHistogram(const ThresholdCurve& curve, std::size_t bins) {
    const ThresholdCurve seen = curve.withNegativeWeight(1);
    std::vector<OperatingPoint> edges = evenThresholds(seen, bins + 1);
    if (curve.size() == 1) {
        edges = {seen.at(edges.front().threshold - 0.005),
                 seen.at(edges.front().threshold + 0.005)};
    }
    edges.back().counts = {};
    Histogram histogram{.edges = {edges.front().threshold}};
    for (std::size_t edge = 1; edge < edges.size(); ++edge) {
        const Confusion& from = edges[edge - 1].counts;
        histogram.edges.push_back(edges[edge].threshold);
        histogram.negatives.push_back(static_cast<std::size_t>(from.fp - edges[edge].counts.fp));
        histogram.positives.push_back(static_cast<std::size_t>(from.tp - edges[edge].counts.tp));
    }
    return histogram;
}

} // namespace fraudlens
