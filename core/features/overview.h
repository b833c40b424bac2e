#pragma once

#include "core/features/dataset.h"

namespace fraudlens {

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
[[nodiscard]] NumberSummary summarizeNumbers(std::span<const double> values, const Dataset& data,
                                             RowClass rows);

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

    [[nodiscard]] std::optional<std::size_t> binOf(double value) const;
};

[[nodiscard]] Histogram makeHistogram(std::span<const double> values, const Dataset& data,
                                      const HistogramOptions& options = {});

struct CategoryBar {
    enum class Kind { Value, Rest, Missing };

    std::string label; ///< The value, "312 others" or "missing".
    Kind kind = Kind::Value;
    std::size_t negatives = 0;
    std::size_t positives = 0;

    [[nodiscard]] std::size_t count() const { return negatives + positives; }
    [[nodiscard]] double positiveRate() const {
        return static_cast<double>(positives) / static_cast<double>(count());
    }
};

/// The commonest `most` values, then the rest and the missing cells. No bar is empty.
[[nodiscard]] std::vector<CategoryBar> makeBars(const Feature& feature, const Dataset& data,
                                                std::size_t most = 20);

struct FeatureSummary {
    Histogram histogram; ///< For a number.
    std::vector<CategoryBar>
        bars; ///< For a category, and in their own order for hours and weekdays.
    /// The largest gap between the classes' cumulative shares (Kolmogorov–Smirnov): 0 when they
    /// look alike, 1 when one cut parts them. It comes from an even sample of a large class.
    double separation = 0;
};

/// What the Explore page shows.
struct Overview {
    std::size_t rows = 0; ///< Of the table.
    std::size_t positives = 0;
    std::size_t negatives = 0;
    std::size_t unlabelled = 0;

    struct Amounts {
        NumberSummary all;
        NumberSummary negatives;
        NumberSummary positives;
    };
    std::optional<Amounts> amounts;
    /// Linear, in the unit of Dataset::times; whole hours, days or weeks where that unit is known.
    std::optional<Histogram> overTime;
    std::string timeStep; ///< "hour", "6 hours", "day"; empty when the unit is unknown.
    std::vector<FeatureSummary> features; ///< One for each of Dataset::features.
};

[[nodiscard]] Overview summarize(const Dataset& data, std::stop_token stop = {});

/// A column's first few distinct values, for the Columns dialog.
[[nodiscard]] std::vector<std::string> sampleValues(const Column& column, std::size_t most = 4);

} // namespace fraudlens
