#pragma once

#include "core/metrics/policy_curve.h"
#include "core/thresholds/workload.h"

namespace fraudlens {

/// Picks the thresholds of an aim on one set of ranked rows. Its arguments must outlive it.
class Chooser {
public:
    struct Rows {
        std::span<const ScoredRow> ranked;
        PolicyCurve curve;
        double days = 0;
        double shareOfTested = 1; ///< Scales a budget for all rows.
    };

    Chooser(const Dataset& data, const Aim& aim, const Rulings& rulings, double negativeWeight)
        : aim_(aim), rulings_(rulings), workload_(data, aim.goal, negativeWeight) {}

    /// Its counts take blocks as the only alerts. Without a goal for it, there is no threshold.
    [[nodiscard]] ThresholdChoice block(const Rows& rows) const;
    /// The same where no score can block.
    [[nodiscard]] ThresholdChoice judgeBlockRules(const Rows& rows) const;
    [[nodiscard]] ThresholdChoice review(const Rows& rows, double blockThreshold) const;
    /// Whether a policy that needs no choosing meets the goal.
    [[nodiscard]] ThresholdChoice judge(const Rows& rows, const Policy& policy) const;

    [[nodiscard]] const Workload& workload() const { return workload_; }
    /// What the reviews use of a budget.
    [[nodiscard]] double budgetUsed(std::span<const ScoredRow> ranked, const Policy& policy) const;

private:
    /// The totals as each score joins the reviews. Those that a rule asks for come first.
    [[nodiscard]] std::vector<Workload::Step> reviewSteps(std::span<const ScoredRow> ranked,
                                                          const Policy& policy,
                                                          double most = noAlertsThreshold) const;
    [[nodiscard]] GoalTerms termsFor(const Goal& goal, const Rows& rows) const {
        return {aim_.costs(), goal.isDaily() ? rows.days : rows.shareOfTested};
    }

    const Aim& aim_;
    const Rulings& rulings_;
    Workload workload_;
};

} // namespace fraudlens
