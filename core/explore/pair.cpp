#include "core/explore/pair.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/explore/conditions.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

constexpr std::size_t mostCellsOfGrid = 9;

/// Fewer values would make a few lines, and no cloud.
bool isContinuous(const Facet& facet) {
    const std::size_t mostDiscrete = facet.histogram.whole ? 30 : 12;
    std::size_t used = 0;
    for (std::size_t bin = 0; bin < facet.histogram.negatives.size(); ++bin) {
        used += facet.histogram.negatives[bin] + facet.histogram.positives[bin] > 0 ? 1 : 0;
    }
    return used > mostDiscrete;
}

PairAxis densityAxis(const Facet& facet, std::size_t cells, std::optional<Interval> zoom) {
    const Histogram& whole = facet.histogram;
    const Interval range = zoom.value_or(Interval{whole.edges.front(), whole.edges.back()});
    PairAxis axis{.layout = {.scale = whole.scale, .whole = whole.whole}};
    if (const double values = std::floor(range.high) - std::ceil(range.low) + 1;
        whole.whole && !whole.scale.isLog() && values >= 1 &&
        values <= static_cast<double>(2 * cells)) {
        // Each cell takes as many whole numbers, or the cloud would be striped.
        const double each = std::ceil(values / static_cast<double>(cells));
        cells = static_cast<std::size_t>(std::ceil(values / each));
        const double start = std::ceil(range.low) - 0.5;
        axis.layout.edges =
            edgesBetween(start, start + each * static_cast<double>(cells), {}, cells);
    } else {
        axis.layout.edges = edgesBetween(range.low, range.high, whole.scale, cells);
    }
    axis.layout.negatives.resize(cells);
    axis.cellOfRow = binValues(facet.source.numbers, axis.layout.edges);
    return axis;
}

PairAxis valuesAxis(const Facet& facet) {
    constexpr std::size_t hoursAndMissing = 25;
    const std::vector<CategoryBar> bars = leadingBars(
        facet.bars, facet.shape == Facet::Shape::Clock ? hoursAndMissing : mostCellsOfGrid);
    PairAxis axis;
    std::array<Bin, 256> cellOfBin{};
    cellOfBin.fill(outsideBin);
    for (const CategoryBar& bar : bars) {
        for (const Bin bin : bar.bins) {
            cellOfBin[bin] = static_cast<Bin>(axis.names.size());
        }
        axis.names.push_back(bar.label);
        axis.conditions.push_back(binsCondition(facet, bar.bins));
    }
    axis.cellOfRow.resize(facet.bins.size());
    std::ranges::transform(facet.bins, axis.cellOfRow.begin(),
                           [&](Bin bin) { return cellOfBin[bin]; });
    return axis;
}

std::string bandName(double from, double to, bool whole) {
    if (std::isinf(from)) {
        return std::isinf(to) ? "any" : "< " + formatNumber(to, 6);
    }
    if (std::isinf(to)) {
        return "≥ " + formatNumber(from, 6);
    }
    return whole && to - from == 1
               ? formatNumber(from, 6)
               : formatNumber(from, 6) + " to " + formatNumber(whole ? to - 1 : to, 6);
}

/// The bands' ends are rounded, and the rows binned again by them, so that a cell's condition is
/// short and finds exactly its rows.
PairAxis bandsAxis(const Facet& facet) {
    const Histogram& histogram = facet.histogram;
    std::vector<double> edges{-INFINITY};
    const std::vector<RateBand> bands = rateBands(histogram, mostCellsOfGrid - 1);
    for (const RateBand& band : std::span(bands).subspan(bands.empty() ? 0 : 1)) {
        const double start = histogram.edges[band.firstBin];
        const double edge =
            histogram.whole
                ? std::ceil(start)
                : roundedWithin(start, (histogram.edges[band.firstBin + 1] - start) / 2);
        if (edge > edges.back()) {
            edges.push_back(edge);
        }
    }
    edges.push_back(INFINITY);
    PairAxis axis{.cellOfRow = binValues(facet.source.numbers, edges)};
    for (std::size_t cell = 0; cell + 1 < edges.size(); ++cell) {
        axis.names.push_back(bandName(edges[cell], edges[cell + 1], histogram.whole));
        axis.conditions.push_back(bandCondition(facet.term, edges[cell], edges[cell + 1]));
    }
    if (histogram.missing > 0) {
        std::ranges::replace(axis.cellOfRow, missingBin, static_cast<Bin>(axis.names.size()));
        axis.names.emplace_back("missing");
        axis.conditions.push_back(oneOfCondition(facet.term, {}));
    }
    return axis;
}

} // namespace

PairLayout layOutPair(const Overview& overview, FacetPair pair, const PairZoom& zoom) {
    constexpr std::size_t cellsAcross = 160;
    constexpr std::size_t cellsUp = 100;
    const Facet& x = overview.facets.at(pair.x);
    const Facet& y = overview.facets.at(pair.y);
    const auto gridAxis = [](const Facet& facet) {
        return facet.bars.empty() ? bandsAxis(facet) : valuesAxis(facet);
    };
    PairLayout layout =
        isContinuous(x) && isContinuous(y)
            ? PairLayout{densityAxis(x, cellsAcross, zoom.x), densityAxis(y, cellsUp, zoom.y)}
            : PairLayout{gridAxis(x), gridAxis(y)};
    layout.x.facet = pair.x;
    layout.y.facet = pair.y;
    return layout;
}

PairCounts countPair(const PairLayout& layout, const RowClasses& classes, const RowSet& rows) {
    const std::size_t across = layout.x.size();
    const std::size_t up = layout.y.size();
    PairCounts counts{std::vector<std::uint32_t>(across * up),
                      std::vector<std::uint32_t>(across * up)};
    const auto count = [&](std::vector<std::uint32_t>& cells, Row row) {
        const std::size_t column = layout.x.cellOfRow[row];
        const std::size_t line = layout.y.cellOfRow[row];
        const bool shown = column < across && line < up;
        ++(shown ? cells[line * across + column] : counts.notShown);
        return shown;
    };
    (rows & classes.negatives()).forEach([&](Row row) { count(counts.negatives, row); });
    (rows & classes.positives).forEach([&](Row row) {
        if (count(counts.positives, row)) {
            counts.positiveRows.push_back(row);
        }
    });
    return counts;
}

PairView viewPair(const Dataset& data, const Overview& overview,
                  std::shared_ptr<const PairLayout> layout, const Selected& selected) {
    PairView view{.layout = std::move(layout), .isEverything = selected.isEverything()};
    const std::array terms{overview.facets[view.layout->x.facet].term,
                           overview.facets[view.layout->y.facet].term};
    const std::array parts{std::pair(&view.selected, selected.rows()),
                           std::pair(&view.context, view.layout->isGrid()
                                                        ? selected.rowsApartFrom(data, terms)
                                                        : overview.whole.tally.rows)};
    parallelFor(parts.size(), [&](std::size_t part) {
        *parts[part].first = countPair(*view.layout, overview.classes, parts[part].second);
    });
    return view;
}

std::optional<Row> rowNear(const Overview& overview, const PairLayout& layout, const RowSet& rows,
                           std::array<double, 2> position, std::array<double, 2> reach) {
    const std::array axes{&layout.x, &layout.y};
    std::array<Interval, 2> within;
    for (std::size_t side = 0; side < 2; ++side) {
        const Scale& scale = axes[side]->layout.scale;
        within[side] = {scale.value(position[side] - reach[side]),
                        scale.value(position[side] + reach[side])};
    }
    std::optional<Row> nearest;
    double least = INFINITY;
    (rows & overview.classes.labelled).forEach([&](Row row) {
        // Within reach a distance is 2 at most.
        double distance = overview.classes.positives.contains(row) ? 0 : 3;
        for (std::size_t side = 0; side < 2; ++side) {
            const double value = overview.facets[axes[side]->facet].source.numbers[row];
            if (std::isnan(value) || value < within[side].low || value > within[side].high) {
                return;
            }
            distance += std::pow(
                (axes[side]->layout.scale.position(value) - position[side]) / reach[side], 2);
        }
        if (distance < least) {
            least = distance;
            nearest = row;
        }
    });
    return nearest;
}

} // namespace fraudlens
