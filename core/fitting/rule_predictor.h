#pragma once

#include "core/fitting/stored_predictor.h"

namespace fraudlens {

/// A rule in a model's place. Its score is the feature, which is 1 where the rule fires and else 0.
[[nodiscard]] PredictorPtr rulePredictor(FeatureSpec fires);

[[nodiscard]] PredictorPtr loadRulePredictor(const nlohmann::json& stored,
                                             const PredictorReader& reader);

} // namespace fraudlens
