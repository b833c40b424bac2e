#pragma once

#include <span>
#include <vector>

namespace fraudlens {

struct PlotPoint {
    double x = 0;
    double y = 0;

    bool operator==(const PlotPoint&) const = default;
};

struct PlotBox {
    PlotPoint low;
    PlotPoint high{1, 1};

    [[nodiscard]] bool contains(PlotPoint point) const;
    bool operator==(const PlotBox&) const = default;
};

/// The line without its moves of less than `least` each way. Steps stay steps.
[[nodiscard]] std::vector<PlotPoint> thinned(std::span<const PlotPoint> line, PlotPoint least);

/// The line as it is inside the box, and pressed onto the border where it is outside. Points that
/// are no numbers are left out.
[[nodiscard]] std::vector<PlotPoint> confined(std::span<const PlotPoint> line, const PlotBox& box);

/// The points inside the box, but for those that a dot of this size in their cell already covers.
[[nodiscard]] std::vector<PlotPoint> oneInEachCell(std::span<const PlotPoint> points,
                                                   const PlotBox& box, PlotPoint cell);

/// The parts of the line that are inside the box.
[[nodiscard]] std::vector<std::vector<PlotPoint>> piecesInside(std::span<const PlotPoint> line,
                                                               const PlotBox& box);

/// `factor` times the size, with `fixed` staying where it is in it, but kept inside `whole`.
[[nodiscard]] PlotBox zoomedBox(const PlotBox& box, PlotPoint fixed, double factor,
                                const PlotBox& whole);
/// Moved by these shares of its size, as far as `whole` allows.
[[nodiscard]] PlotBox shiftedBox(const PlotBox& box, PlotPoint shares, const PlotBox& whole);

} // namespace fraudlens
