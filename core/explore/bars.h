#pragma once

#include "core/explore/bin_counts.h"
#include "core/metrics/confusion.h"

#include <string>

namespace fraudlens {

/// The rows of one value, or of several bins together.
struct CategoryBar {
    enum class Kind { Value, Rest, Missing };

    std::string label; ///< The value, "312 others" or "missing".
    Kind kind = Kind::Value;
    std::size_t negatives = 0;
    std::size_t positives = 0;
    std::size_t values = 1;
    std::vector<Bin> bins;

    /// Whether its rows are too few for their rate to mean much.
    [[nodiscard]] bool isThin() const { return count() < 30; }
    [[nodiscard]] std::size_t count() const { return negatives + positives; }
    [[nodiscard]] double positiveRate() const {
        return positives == 0 ? 0 : static_cast<double>(positives) / static_cast<double>(count());
    }
    /// Wilson, 95%.
    [[nodiscard]] Interval rateRange() const;
};

/// The same bars among other rows.
[[nodiscard]] std::vector<CategoryBar> recounted(std::vector<CategoryBar> bars,
                                                 const BinCounts& counts);

/// At most so many bars: those with the greatest share of the rows and of the positives, then one
/// for all the others.
[[nodiscard]] std::vector<CategoryBar> leadingBars(std::vector<CategoryBar> bars, std::size_t most);

/// Neighbouring bins joined into at most so many bands, each with enough rows for a rate, and
/// narrow where the rows or the positives crowd. Missing values are in none.
struct RateBand : CategoryBar {
    std::size_t firstBin = 0;
    std::size_t endBin = 0;
};
[[nodiscard]] std::vector<RateBand> rateBands(const Histogram& histogram, std::size_t most);

} // namespace fraudlens
