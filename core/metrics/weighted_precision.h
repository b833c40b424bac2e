#pragma once

#include "core/metrics/threshold_curve.h"

#include <cstdint>
#include <span>

namespace fraudlens {

/// Average precision where each row counts as its weight; 0 if the positives weigh nothing.
/// `labels` and `weights` are indexed by row. Scores no further apart than `tolerance` are tied.
[[nodiscard]] double weightedAveragePrecision(std::span<const ScoredRow> ranked,
                                              std::span<const std::uint8_t> labels,
                                              std::span<const double> weights,
                                              double tolerance = 0);

} // namespace fraudlens
