#pragma once

#include "core/explore/facet.h"

namespace fraudlens {

/// What some rows add up to. Missing amounts count as nothing.
struct RowTotals {
    std::size_t rows = 0;
    std::size_t labelled = 0;
    std::size_t positives = 0;
    double amount = 0;
    double positiveAmount = 0;

    [[nodiscard]] std::size_t negatives() const { return labelled - positives; }
    /// Among the labelled rows.
    [[nodiscard]] std::optional<double> rate() const {
        return labelled > 0 ? std::optional(static_cast<double>(positives) / labelled)
                            : std::nullopt;
    }
};

/// One column's figures. All includes the rows without a label.
struct ClassSummaries {
    NumberSummary all;
    NumberSummary negatives;
    NumberSummary positives;
};
[[nodiscard]] ClassSummaries summarizeByClass(const NumberArray& values, const RowClasses& classes,
                                              const RowSet& rows);

/// What the page's charts and tables say of some rows.
struct RowFigures {
    Tally tally; ///< For each facet.
    RowTotals totals;
    std::optional<ClassSummaries> amounts;
};

/// The whole file, binned once so that any of its rows can be counted again quickly.
struct Overview {
    RowClasses classes;
    /// One for each of Dataset::features, then any that is only there to be looked at.
    std::vector<Facet> facets;
    std::optional<std::size_t> timeline; ///< The last facet, if the rows have times.
    std::string timeStep; ///< "hour", "6 hours", "day"; empty when the unit is unknown.
    RowFigures whole;

    /// How many facets are columns, and not the timeline.
    [[nodiscard]] std::size_t columnCount() const { return timeline.value_or(facets.size()); }
    /// The columns' places, those that part the classes best first.
    [[nodiscard]] std::vector<std::size_t> bySeparation() const;
};

[[nodiscard]] Overview summarize(const Dataset& data, std::stop_token stop = {});

/// `earlier` may be null. The more its rows resemble these, the less there is to count.
[[nodiscard]] RowFigures figuresOf(const Dataset& data, const Overview& overview,
                                   const RowSet& rows, const RowFigures* earlier,
                                   const std::stop_token& stop = {});

/// A column's first few distinct values, for the Columns dialog.
[[nodiscard]] std::vector<std::string> sampleValues(const Column& column, std::size_t most = 4);

} // namespace fraudlens
