#pragma once

#include "core/base/row_set.h"
#include "core/table/table.h"

#include <optional>
#include <span>
#include <vector>

namespace fraudlens {

/// A table's rows, in two classes.
struct LabelledRows {
    /// The rows that have a label, ascending; every row when there is no label column.
    std::vector<Row> rows;
    /// For every row of the table: 1 for a positive, else 0.
    std::vector<std::uint8_t> labels;
    std::size_t positives = 0;
};

/// A figure that too few values leave undefined is NaN.
struct NumberSummary {
    std::size_t count = 0;
    std::size_t missing = 0;
    double mean = 0;
    double std = 0;
    double min = 0;
    double q25 = 0;
    double median = 0;
    double q75 = 0;
    double max = 0;
};

[[nodiscard]] NumberSummary summarizeNumbers(const NumberArray& values);

/// `values` has one value for each row of the table.
[[nodiscard]] NumberSummary summarizeNumbers(const NumberArray& values, const RowSet& rows);

/// Where values lie along an axis: linear, or signed-log, which is nearly linear within `knee` of
/// zero and logarithmic beyond.
struct Scale {
    double knee = 0; ///< 0 is linear.

    [[nodiscard]] bool isLog() const { return knee > 0; }
    [[nodiscard]] double position(double value) const;
    [[nodiscard]] double value(double position) const;
    bool operator==(const Scale&) const = default;
};

enum class ScaleChoice { Automatic, Linear, Log };

struct HistogramOptions {
    std::size_t bins = 100;
    ScaleChoice scale = ScaleChoice::Automatic; ///< Log only where linear would be one spike.
    std::optional<double> from;                 ///< Unset: the least value.
    std::optional<double> to;
};

/// Bins of equal width on `scale`. Each includes its lower edge, and the last its upper edge too.
/// Without labels every row counts as a negative. With no values there are no bins.
struct Histogram {
    Scale scale;
    std::vector<double> edges; ///< Values, not positions; one more than there are bins.
    std::vector<std::size_t> negatives;
    std::vector<std::size_t> positives;
    std::size_t missing = 0;
    std::size_t missingPositives = 0; ///< Of those.
    bool whole = false;               ///< Whether the values are whole numbers.

    [[nodiscard]] std::optional<std::size_t> binOf(double value) const;
};

/// Of bins of equal width on the scale.
[[nodiscard]] std::vector<double> edgesBetween(double low, double high, Scale scale,
                                               std::size_t bins);
/// Only the scale and the edges, which fit these rows.
[[nodiscard]] Histogram layOutHistogram(const NumberArray& values, std::span<const Row> rows,
                                        const HistogramOptions& options = {});
/// The same bins, with the counts of these rows.
[[nodiscard]] Histogram countedAmong(Histogram histogram, const NumberArray& values,
                                     std::span<const Row> rows,
                                     std::span<const std::uint8_t> labels);
[[nodiscard]] Histogram makeHistogram(const NumberArray& values, const LabelledRows& data,
                                      const HistogramOptions& options = {});

/// A row's bin in one byte, so that counting again reads an eighth of the memory.
using Bin = std::uint8_t;
inline constexpr Bin missingBin = 254;
inline constexpr Bin outsideBin = 255;
using RowBins = std::vector<Bin>;

/// Each value's bin, of at most `missingBin`, by a Histogram's rule.
[[nodiscard]] RowBins binValues(const NumberArray& values, std::span<const double> edges);

} // namespace fraudlens
