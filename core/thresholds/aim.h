#pragma once

#include "core/features/dataset.h"
#include "core/thresholds/goal.h"
#include "core/thresholds/policy_rules.h"

namespace fraudlens {

/// What the user wants from a policy, and the facts that the file does not hold.
struct Aim {
    Goal goal; ///< For the review threshold.
    std::optional<double> reviewCost;
    std::optional<double> trueShare; ///< The real share of positives, when the file is a sample.
    std::optional<Goal> blockGoal;
    std::optional<double> blockCost; ///< Of blocking a negative.
    std::vector<PolicyRule> rules;

    [[nodiscard]] Costs costs() const { return {reviewCost.value_or(0), blockCost.value_or(0)}; }
    /// What sets the block threshold: its own goal, or else savings with both costs.
    [[nodiscard]] std::optional<Goal> blocking() const {
        return blockGoal || !goal.spec->countsMoney || !blockCost ? blockGoal : goal;
    }
    /// Whether a goal is a threshold, and so holds for one model's scores only.
    [[nodiscard]] bool namesAScore() const {
        return goal.isFixed() || (blockGoal && blockGoal->isFixed());
    }
    /// Whether there is more to it than an alert or none.
    [[nodiscard]] bool hasDecisions() const { return blockGoal || blockCost || !rules.empty(); }

    bool operator==(const Aim&) const = default;
};

/// Throws the InputError that says why this data cannot be tuned for this aim, if it cannot.
void checkAim(const Dataset& data, const Aim& aim);

/// Whether blocks are part of the picture, though there may be none.
[[nodiscard]] bool hasBlocks(const Aim& aim, const Policy& policy);

/// Nothing without an amount column and a review cost.
[[nodiscard]] std::optional<double> savingsOf(const Confusion& counts, const Dataset& data,
                                              const Aim& aim);

} // namespace fraudlens
