#pragma once

#include "core/fitting/recipe.h"
#include "core/learn/contract/model_spec.h"
#include "core/metrics/policy.h"

namespace fraudlens {

struct Entry;

/// One source of scores: what it is called, what it can do, and how its recipe is made.
struct RecipeSpec {
    std::string id;
    std::string name;
    std::string description; ///< One line.
    std::string group;       ///< Its heading in the list.
    std::vector<SettingSpec> settings;
    bool usesLabels = false;
    bool usesWeights = false;
    bool keepsTrainingRows = false;
    bool blends = false; ///< Its members and their weights are worth showing.

    /// Whether it learns from the rows. If not, its scores are given, and there is no model to
    /// vary, explain or save.
    bool learns = true;
    /// For given scores: what stands before the entry's subject in its text.
    std::string prefix;
    /// Where it brings its own, no goal chooses a threshold.
    std::optional<Policy> ownPolicy;

    std::function<RecipePtr(const Entry&)> makeRecipe;
};

/// The models that can be ticked, in the order of the list.
[[nodiscard]] std::span<const RecipeSpec> catalogue();

/// One of those. An unknown id is an InputError that lists the known ones.
[[nodiscard]] const RecipeSpec& modelSpec(std::string_view id);

} // namespace fraudlens
