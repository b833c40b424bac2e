#pragma once

#include "core/explain/row_list.h"
#include "core/features/dataset.h"
#include "core/fitting/predictor.h"

namespace fraudlens {

struct UnusualRows {
    PredictorPtr fitted;
    RowList ranked; ///< Every row, the most unusual first.
};

/// Ranks rows by the isolation forest, which needs no labels.
[[nodiscard]] UnusualRows findUnusual(const Dataset& data, std::uint64_t seed,
                                      const std::stop_token& stop = {});

} // namespace fraudlens
