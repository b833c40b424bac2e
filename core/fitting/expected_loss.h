#pragma once

#include "core/fitting/recipe.h"

namespace fraudlens {

struct PredictorReader;

/// Cost-sensitive ranking by expected loss: the probability, calibrated on held-out training rows,
/// times the amount.
[[nodiscard]] RecipePtr byAmount(RecipePtr inner);

[[nodiscard]] PredictorPtr loadExpectedLoss(const nlohmann::json& stored,
                                            const PredictorReader& reader);

} // namespace fraudlens
