#pragma once

#include "core/features/dataset.h"
#include "core/table/summary.h"

namespace fraudlens {

struct CategoryBar {
    enum class Kind { Value, Rest, Missing };

    std::string label; ///< The value, "312 others" or "missing".
    Kind kind = Kind::Value;
    std::size_t negatives = 0;
    std::size_t positives = 0;
    std::size_t values = 1;

    /// Whether its rows are too few for their rate to mean much.
    [[nodiscard]] bool isThin() const { return count() < 30; }
    [[nodiscard]] std::size_t count() const { return negatives + positives; }
    [[nodiscard]] double positiveRate() const {
        return static_cast<double>(positives) / static_cast<double>(count());
    }
};

/// The commonest `most` values, then the rest and the missing cells. No bar is empty.
[[nodiscard]] std::vector<CategoryBar> makeBars(const Feature& feature, const Dataset& data,
                                                std::size_t most = 20);

/// At most so many bars: those with the greatest share of the rows and of the positives, then one
/// for all the others.
[[nodiscard]] std::vector<CategoryBar> leadingBars(std::vector<CategoryBar> bars, std::size_t most);

struct Facet {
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
    std::string timeStep;      ///< "hour", "6 hours", "day"; empty when the unit is unknown.
    std::vector<Facet> facets; ///< One for each of Dataset::features.
};

[[nodiscard]] Overview summarize(const Dataset& data, std::stop_token stop = {});

/// A column's first few distinct values, for the Columns dialog.
[[nodiscard]] std::vector<std::string> sampleValues(const Column& column, std::size_t most = 4);

} // namespace fraudlens
