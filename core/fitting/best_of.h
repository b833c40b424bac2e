#pragma once

#include "core/fitting/inner_trials.h"

#include <span>
#include <vector>

namespace fraudlens {

struct BestRecipe {
    std::size_t place = 0;
    std::vector<double> scores; ///< Of the trials' tested rows.
};

/// Model selection on a fit's inner splits. The recipes stand in the order of preference, as a
/// later one must win by a standard error. The first is not fitted again if its scores are given.
[[nodiscard]] BestRecipe bestOf(const InnerTrials& trials, std::span<const RecipePtr> recipes,
                                std::vector<double> scoresOfFirst = {});

} // namespace fraudlens
