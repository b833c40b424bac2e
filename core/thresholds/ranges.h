#pragma once

#include "core/metrics/beta_binomial.h"
#include "core/thresholds/tested_rows.h"

namespace fraudlens {

/// Where a precision or a recall will fall, 19 times in 20.
struct Range : Interval {
    /// What is known of the figure that new rows will have in the long run.
    BetaShare known;
    /// How many alerts or positives tell no more than one, as they come in runs.
    double clumping = 1;
};

/// Counts, with the ranges of their figures.
struct Estimate {
    Confusion counts;
    std::optional<Range> precision;
    std::optional<Range> recall;
    /// By time, the ranges are for so many coming days. With folds they are the pooled figures'
    /// own.
    std::optional<double> rangeDays;
};

/// For rows that are independent of each other.
[[nodiscard]] Estimate plainEstimate(const Confusion& counts);

/// `counts` are those of the tested rows, each fold at its own threshold. A fold whose threshold is
/// NaN is not among them.
[[nodiscard]] Estimate estimateOf(const Dataset& data, const TestedRows& tested,
                                  std::span<const double> thresholds, const Confusion& counts);

/// The ranges for so many new rows. Those that name no days are only ever widened.
[[nodiscard]] Estimate estimateFor(const Estimate& estimate, double rows);

} // namespace fraudlens
