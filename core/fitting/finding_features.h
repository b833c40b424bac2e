#pragma once

#include "core/fitting/recipe.h"

namespace fraudlens {

/// Automatic feature engineering, from the training rows alone. Each kind of search proposes a few
/// features, which are kept only if a quick model then wins clearly on the inner splits.
[[nodiscard]] RecipePtr findingFeatures(RecipePtr inner);

} // namespace fraudlens
