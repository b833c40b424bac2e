#pragma once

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

enum class RowClass { All, Negatives, Positives };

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

[[nodiscard]] NumberSummary summarizeNumbers(std::span<const double> values);

/// `values` has one value for each row of the table. All includes the rows without a label.
[[nodiscard]] NumberSummary summarizeNumbers(std::span<const double> values,
                                             const LabelledRows& data, RowClass rows);

/// Where values lie along an axis: linear, or signed-log, which is nearly linear within `knee` of
/// zero and logarithmic beyond.
struct Scale {
    double knee = 0; ///< 0 is linear.

    [[nodiscard]] bool isLog() const { return knee > 0; }
    [[nodiscard]] double position(double value) const;
    [[nodiscard]] double value(double position) const;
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
    bool whole = false; ///< Whether the values seem to be whole numbers.

    [[nodiscard]] std::optional<std::size_t> binOf(double value) const;
};

[[nodiscard]] Histogram makeHistogram(std::span<const double> values, const LabelledRows& data,
                                      const HistogramOptions& options = {});

} // namespace fraudlens
