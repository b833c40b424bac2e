#pragma once

#include "core/fitting/recipe.h"

#include <functional>

namespace fraudlens {

/// One way to make a fit, such as from fewer days or fewer features, around any recipe.
using Variant = std::function<RecipePtr(RecipePtr inner)>;

/// Model selection on the run's inner splits. Each variant is tried around a quick model, and the
/// best is fitted around `inner`. They stand in the order of preference, as a later one must win
/// by a standard error. Where too few rows can be tested, that at `unjudged` is taken.
[[nodiscard]] RecipePtr bestOf(std::vector<Variant> variants, RecipePtr inner,
                               std::size_t unjudged = 0);

} // namespace fraudlens
