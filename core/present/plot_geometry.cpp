#include "core/present/plot_geometry.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fraudlens {
namespace {

PlotPoint pressedInto(const PlotBox& box, PlotPoint point) {
    return {std::clamp(point.x, box.low.x, box.high.x), std::clamp(point.y, box.low.y, box.high.y)};
}

bool runsAlongBorder(PlotPoint from, PlotPoint to, const PlotBox& box) {
    return (from.x == to.x && (to.x == box.low.x || to.x == box.high.x)) ||
           (from.y == to.y && (to.y == box.low.y || to.y == box.high.y));
}

/// Of a run along one side of the box, only the ends are kept.
void addPressed(std::vector<PlotPoint>& line, PlotPoint point, const PlotBox& box) {
    point = pressedInto(box, point);
    if (line.size() > 1 && runsAlongBorder(line.end()[-2], point, box) &&
        runsAlongBorder(line.end()[-2], line.back(), box) &&
        runsAlongBorder(line.back(), point, box)) {
        line.pop_back();
    }
    line.push_back(point);
}

/// Where the segment crosses the four lines that bound the box, in order.
void addCrossings(std::vector<PlotPoint>& line, PlotPoint from, PlotPoint to, const PlotBox& box) {
    std::vector<std::pair<double, PlotPoint>> crossings;
    for (const PlotPoint& corner : {box.low, box.high}) {
        if ((from.x < corner.x) != (to.x < corner.x)) {
            const double share = (corner.x - from.x) / (to.x - from.x);
            crossings.emplace_back(share, PlotPoint{corner.x, std::lerp(from.y, to.y, share)});
        }
        if ((from.y < corner.y) != (to.y < corner.y)) {
            const double share = (corner.y - from.y) / (to.y - from.y);
            crossings.emplace_back(share, PlotPoint{std::lerp(from.x, to.x, share), corner.y});
        }
    }
    std::ranges::sort(crossings, {}, &std::pair<double, PlotPoint>::first);
    for (const auto& [share, point] : crossings) {
        addPressed(line, point, box);
    }
}

PlotBox placedWithin(PlotPoint low, PlotPoint size, const PlotBox& whole) {
    if (size.x >= whole.high.x - whole.low.x || size.y >= whole.high.y - whole.low.y) {
        return whole;
    }
    low = {std::max(whole.low.x, std::min(low.x, whole.high.x - size.x)),
           std::max(whole.low.y, std::min(low.y, whole.high.y - size.y))};
    return {low, pressedInto(whole, {low.x + size.x, low.y + size.y})};
}

} // namespace

bool PlotBox::contains(PlotPoint point) const {
    return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
}

std::vector<PlotPoint> thinned(std::span<const PlotPoint> line, PlotPoint least) {
    if (line.empty()) {
        return {};
    }
    std::vector<PlotPoint> kept{line.front()};
    for (std::size_t index = 1; index < line.size(); ++index) {
        const PlotPoint last = kept.back();
        const PlotPoint next = line[index];
        if (index + 1 < line.size() && std::abs(next.x - last.x) < least.x &&
            std::abs(next.y - last.y) < least.y) {
            continue;
        }
        // A level or upright move stays so, though the point that it began at is left out.
        if (next.x != last.x && next.y != last.y) {
            if (next.y == line[index - 1].y) {
                kept.push_back({last.x, next.y});
            } else if (next.x == line[index - 1].x) {
                kept.push_back({next.x, last.y});
            }
        }
        kept.push_back(next);
    }
    return kept;
}

std::vector<PlotPoint> confined(std::span<const PlotPoint> line, const PlotBox& box) {
    std::vector<PlotPoint> inside;
    const PlotPoint* last = nullptr;
    for (const PlotPoint& point : line) {
        if (!std::isfinite(point.x) || !std::isfinite(point.y)) {
            continue;
        }
        if (last != nullptr && !(box.contains(*last) && box.contains(point))) {
            addCrossings(inside, *last, point, box);
        }
        addPressed(inside, point, box);
        last = &point;
    }
    return inside;
}

std::vector<std::vector<PlotPoint>> piecesInside(std::span<const PlotPoint> line,
                                                 const PlotBox& box) {
    const std::vector<PlotPoint> points = confined(line, box);
    std::vector<std::vector<PlotPoint>> pieces;
    bool wasOnBorder = true;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const PlotPoint from = points[index - 1];
        const PlotPoint to = points[index];
        const bool onBorder = runsAlongBorder(from, to, box);
        if (!onBorder) {
            if (wasOnBorder) {
                pieces.push_back({from});
            }
            pieces.back().push_back(to);
        }
        wasOnBorder = onBorder;
    }
    return pieces;
}

std::vector<PlotPoint> oneInEachCell(std::span<const PlotPoint> points, const PlotBox& box,
                                     PlotPoint cell) {
    const auto placeOf = [](double value, double low, double size) {
        constexpr double mostCells = 10'000;
        return static_cast<std::size_t>(std::fmin((value / 2 - low / 2) / (size / 2), mostCells));
    };
    const std::size_t columns = placeOf(box.high.x, box.low.x, cell.x) + 1;
    std::vector<bool> taken(columns * (placeOf(box.high.y, box.low.y, cell.y) + 1));
    std::vector<PlotPoint> kept;
    for (const PlotPoint& point : points) {
        if (!box.contains(point)) {
            continue;
        }
        const std::size_t place =
            placeOf(point.y, box.low.y, cell.y) * columns + placeOf(point.x, box.low.x, cell.x);
        if (!taken[place]) {
            taken[place] = true;
            kept.push_back(point);
        }
    }
    return kept;
}

PlotBox zoomedBox(const PlotBox& box, PlotPoint fixed, double factor, const PlotBox& whole) {
    constexpr double leastShare = 1e-5;
    const PlotPoint size{box.high.x - box.low.x, box.high.y - box.low.y};
    factor = std::max(factor, leastShare * (whole.high.x - whole.low.x) / size.x);
    // Zooming in and out again ends at the whole, whatever the rounding.
    if (factor * size.x > 0.999 * (whole.high.x - whole.low.x)) {
        return whole;
    }
    return placedWithin(
        {std::lerp(fixed.x, box.low.x, factor), std::lerp(fixed.y, box.low.y, factor)},
        {factor * size.x, factor * size.y}, whole);
}

PlotBox shiftedBox(const PlotBox& box, PlotPoint shares, const PlotBox& whole) {
    const PlotPoint size{box.high.x - box.low.x, box.high.y - box.low.y};
    return placedWithin({box.low.x + shares.x * size.x, box.low.y + shares.y * size.y}, size,
                        whole);
}

} // namespace fraudlens
