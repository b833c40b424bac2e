#pragma once

#include "core/evaluation/comparison.h"
#include "core/fitting/predictor.h"

namespace fraudlens {

/// By time, a daily budget's threshold is set on the rows just before each window. So if the newest
/// rows show that the goal's threshold would miss the budget, this gives the one that they set.
[[nodiscard]] std::optional<double> thresholdFromNewestRows(const Comparison& comparison,
                                                            const Standing& standing,
                                                            const Predictor& fitted,
                                                            const std::stop_token& stop);

} // namespace fraudlens
