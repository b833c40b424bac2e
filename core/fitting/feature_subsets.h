#pragma once

#include "core/fitting/recipe.h"

#include <set>

namespace fraudlens {

using FeatureNames = std::set<std::string>;

[[nodiscard]] RecipePtr withoutFeatures(RecipePtr inner, FeatureNames names);

} // namespace fraudlens
