#pragma once

#include "core/fitting/recipe.h"

namespace fraudlens {

/// Ranks by expected loss: the probability, learned on held-out training rows, times the amount.
[[nodiscard]] RecipePtr byAmount(RecipePtr inner);

} // namespace fraudlens
