#pragma once

#include "core/thresholds/aim.h"
#include "core/thresholds/ranges.h"

namespace fraudlens {

/// Each fold counted under the policy that other rows chose for it, summed.
struct Checked : Estimate {
    FoldPolicies policies;
    std::optional<double> days; ///< Of the folds that are counted.
    std::size_t unmetFolds = 0; ///< Counted at the nearest threshold, as none met the goal.
    /// Folds that are not counted, as too few rows came before them to choose.
    std::size_t skippedFolds = 0;
    double budget = 0; ///< For a budget: what those folds might use, and what they did.
    double used = 0;
    /// The ranked figure, of all counted folds and of each. Under a budget it is taken at equal
    /// work: reviews past a fold's budget catch nothing. A fold's is then a count.
    double merit = 0;
    std::vector<double> foldMerits;
    /// Within 10% for a budget, within their range for precision and recall.
    bool holds = true;
    bool blockGoalHolds = true;
};

/// Nothing until every fold has run, or where no fold had rows to choose for it.
[[nodiscard]] std::optional<Checked> checkGoals(const Dataset& data, const TestedRows& tested,
                                                const Aim& aim, const Rulings& rulings,
                                                double negativeWeight, const std::stop_token& stop);

} // namespace fraudlens
