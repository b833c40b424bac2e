#pragma once

#include "core/fitting/recipe.h"

namespace fraudlens {

struct PredictorReader;

struct BlendCandidate {
    std::string id; ///< As an entry spells it.
    RecipePtr recipe;
    double prior = 1; ///< Its weight beside the others', before any row has been seen.
};

/// Stacking with convex weights: the weighted mean of several recipes' scores, with the least
/// squared error on up to `splits` inner splits. The fewer rows those hold, the nearer the weights
/// stay to their priors; after SMOTE there are none. The first candidate should be the strongest.
[[nodiscard]] RecipePtr blend(std::vector<BlendCandidate> candidates, std::size_t splits);

[[nodiscard]] PredictorPtr loadBlend(const nlohmann::json& stored, const PredictorReader& reader);

} // namespace fraudlens
