#pragma once

#include "core/fitting/recipe.h"

namespace fraudlens {

struct HistoryUse {
    bool wanted = true;
    bool withLabels = true; ///< Whether the learner may see labels at all.
};

/// Fits on what was known when the fit would have been made, with the history features that the
/// validation allows. On its inner splits it chooses which of them to use and, unless the days were
/// stated, how much of the past. Spare features are handed on apart, unless there is no other.
[[nodiscard]] RecipePtr inTime(RecipePtr inner, HistoryUse use);

} // namespace fraudlens
