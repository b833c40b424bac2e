#pragma once

#include "core/features/dataset.h"
#include "core/learn/contract/learner.h"

namespace fraudlens {

struct InputOptions {
    bool useLabels = true;
    /// Learn a fill even for columns with nothing missing, since another file may have gaps.
    bool forNewData = false;
    std::uint64_t seed = 0;
};

/// Learns from `rows` alone how to fill and encode the features, and applies that.
[[nodiscard]] TrainingView makeTrainingView(const Dataset& data, std::span<const Feature> features,
                                            std::span<const Row> rows, const InputOptions& options,
                                            const std::stop_token& stop);

} // namespace fraudlens
