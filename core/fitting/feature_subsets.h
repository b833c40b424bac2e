#pragma once

#include "core/fitting/recipe.h"

#include <set>

namespace fraudlens {

using FeatureNames = std::set<std::string>;

[[nodiscard]] RecipePtr withoutFeatures(RecipePtr inner, FeatureNames names);

/// Feature selection by importance: leaves out those of `candidates` that together make up only a
/// small part of a quick model's reasons.
[[nodiscard]] RecipePtr withoutIdleFeatures(RecipePtr inner, FeatureNames candidates);

} // namespace fraudlens
