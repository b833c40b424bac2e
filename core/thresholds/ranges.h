#pragma once

#include "core/thresholds/tested_rows.h"

namespace fraudlens {

/// Where a precision or a recall will fall, 19 times in 20: by time in one more test window, and
/// with folds over very many rows.
struct Range : Interval {
    /// How many alerts or positives tell no more than one, as they come in runs.
    double clumping = 1;
    /// By time, the alerts or positives of one window. With folds, 0.
    double windowTrials = 0;
};

/// Counts, with the ranges of their figures.
struct Estimate {
    Confusion counts;
    std::optional<Range> precision;
    std::optional<Range> recall;
};

/// For rows that are independent of each other.
[[nodiscard]] Estimate plainEstimate(const Confusion& counts);

/// `counts` are those of the tested rows, each fold at its own threshold. A fold whose threshold is
/// NaN is not among them.
[[nodiscard]] Estimate estimateOf(const Dataset& data, const TestedRows& tested,
                                  std::span<const double> thresholds, const Confusion& counts);

/// The ranges for a file of so many rows, whose own few alerts and positives add their chance.
[[nodiscard]] Estimate widenedFor(const Estimate& estimate, double rows);

} // namespace fraudlens
