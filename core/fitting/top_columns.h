#pragma once

#include "core/fitting/recipe.h"

namespace fraudlens {

/// Feature selection: keeps the `count` columns of the greatest permutation importance on held-out
/// training rows.
[[nodiscard]] RecipePtr withTopColumns(RecipePtr inner, std::size_t count);

} // namespace fraudlens
