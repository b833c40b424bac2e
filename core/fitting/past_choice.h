#pragma once

#include "core/base/cache.h"
#include "core/fitting/feature_subsets.h"

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <vector>

namespace fraudlens {

/// What a fit takes from the past.
struct PastChoice {
    FeatureNames without;
    double shareOfDays = 1; ///< The newest are kept.

    [[nodiscard]] RecipePtr around(RecipePtr inner) const;
};

struct PastOptions {
    /// The features to leave out, in the order of preference. There is at least one such set.
    std::vector<FeatureNames> without;
    std::size_t unjudged = 0; ///< The one to take where too few rows can be tested.
    bool mayShorten = false;
};

/// Tries the options around a quick model: first the features, then the length of the past.
[[nodiscard]] PastChoice choosePast(const Fitting& fitting, const PastOptions& options);

/// A growing log chooses afresh at the end of each day on which either class has grown by half
/// since the last choice. These are the rows up to the newest such day; `labels` stand in their
/// order.
[[nodiscard]] std::vector<Row> rowsAtLastChoice(const Dataset& data, std::span<const Row> rows,
                                                std::span<const std::uint8_t> labels);

} // namespace fraudlens
