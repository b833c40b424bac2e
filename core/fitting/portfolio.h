#pragma once

#include "core/fitting/recipe.h"
#include "core/learn/contract/model_spec.h"

namespace fraudlens {

[[nodiscard]] std::vector<SettingSpec> portfolioSettings();

/// What `auto` does: a blend of as many models of a fixed portfolio as a budget of work allows.
[[nodiscard]] RecipePtr portfolioBlend(const Settings& stated);

/// "boosting with small trees", for the id of one of its members.
[[nodiscard]] std::string memberName(const std::string& id);

/// Whether a member is too large for SQL.
[[nodiscard]] bool holdsForests(const Predictor& blend);

} // namespace fraudlens
