#pragma once

// Two columns at once: a density with points where both are quantities, else a grid of rates.

#include "core/explore/selection.h"

namespace fraudlens {

struct FacetPair {
    std::size_t x = 0;
    std::size_t y = 0;

    bool operator==(const FacetPair&) const = default;
};

/// One side of the plot, cut into cells.
struct PairAxis {
    std::size_t facet = 0;
    RowBins cellOfRow; ///< Past the last cell for a row that is not shown.
    Histogram layout;  ///< For a density: the cells' edges.
    /// For a grid: each cell's name and rows.
    std::vector<std::string> names;
    std::vector<std::string> conditions;

    [[nodiscard]] std::size_t size() const {
        return names.empty() ? layout.negatives.size() : names.size();
    }
};

/// It depends on no selection, so it is kept while one changes.
struct PairLayout {
    PairAxis x;
    PairAxis y;

    [[nodiscard]] bool isGrid() const { return !x.names.empty(); }
};

/// In values, not positions. Unset: all of them.
struct PairZoom {
    std::optional<Interval> x;
    std::optional<Interval> y;
};

[[nodiscard]] PairLayout layOutPair(const Overview& overview, FacetPair pair,
                                    const PairZoom& zoom = {});

/// Cells run along x first.
struct PairCounts {
    std::vector<std::uint32_t> negatives;
    std::vector<std::uint32_t> positives;
    std::vector<Row> positiveRows; ///< Those that are in a cell.
    std::uint32_t notShown = 0;    ///< Labelled rows that are missing, or outside the zoom.
};

[[nodiscard]] PairCounts countPair(const PairLayout& layout, const RowClasses& classes,
                                   const RowSet& rows);

struct PairView {
    std::shared_ptr<const PairLayout> layout;
    PairCounts selected;
    /// Behind a density, all rows. For a grid, those under the conditions about other columns.
    PairCounts context;
    bool isEverything = true;
};

[[nodiscard]] PairView viewPair(const Dataset& data, const Overview& overview,
                                std::shared_ptr<const PairLayout> layout, const Selected& selected);

/// The row nearest to a position of a density, within `reach` along each axis. A positive wins.
[[nodiscard]] std::optional<Row> rowNear(const Overview& overview, const PairLayout& layout,
                                         const RowSet& rows, std::array<double, 2> position,
                                         std::array<double, 2> reach);

} // namespace fraudlens
