#pragma once

#include "core/fitting/recipe.h"
#include "core/learn/contract/model_spec.h"

namespace fraudlens {

struct PredictorReader;

/// One learner on the encoded features. Settings that are not stated take their defaults.
[[nodiscard]] RecipePtr singleModel(const ModelSpec& spec, const Settings& stated = {});

[[nodiscard]] PredictorPtr loadSingleModel(const nlohmann::json& stored,
                                           const PredictorReader& reader);

} // namespace fraudlens
