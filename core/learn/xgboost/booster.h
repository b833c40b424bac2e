#pragma once

#include "core/learn/contract/learner.h"
#include "core/learn/trees/boosted_model.h"

namespace fraudlens::boosting {

struct BoostSettings {
    std::size_t trees = 0;
    std::size_t depth = 0;
    double rate = 0; ///< At most 1.
};

/// Lets XGBoost grow the trees, then copies them out. It is never given a saved model to read.
[[nodiscard]] trees::BoostedTrees boost(const TrainingView& view, const BoostSettings& settings,
                                        std::uint64_t seed, const std::stop_token& stop);

} // namespace fraudlens::boosting
