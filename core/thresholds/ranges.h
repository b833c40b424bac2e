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

/// Which decisions some figures are about.
enum class Counted {
    Alerts,
    Blocks, ///< As if they were the only alerts.
    Reviews ///< Among the rows that are not blocked.
};

/// A policy for each fold; nothing for one that is left out.
using FoldPolicies = std::vector<std::optional<Policy>>;

/// `whole` holds the counts of the tested rows under those policies.
[[nodiscard]] Estimate estimateOf(const Dataset& data, const TestedRows& tested,
                                  const FoldPolicies& policies, const Rulings& rulings,
                                  const Confusion& whole, Counted counted = Counted::Alerts);

/// The ranges for so many new rows. Those that name no days are only ever widened.
[[nodiscard]] Estimate estimateFor(const Estimate& estimate, double rows);

} // namespace fraudlens
