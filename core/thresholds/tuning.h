#pragma once

#include "core/thresholds/goal_check.h"

namespace fraudlens {

/// One model's scores under one aim. Every figure of a policy comes from here.
struct Tuning {
    std::shared_ptr<const TestedRows> tested;
    Rulings rulings;
    ThresholdCurve curve; ///< Of the scores alone, reweighted to the true share.
    ThresholdCurve corners;
    PolicyCurve withRules;
    ThresholdChoice block; ///< Its counts take blocks as the only alerts.
    /// The review threshold, with the counts of the whole policy. It is met if both goals are.
    ThresholdChoice choice;
    double budgetUsed = 0; ///< By that, under a budget.
    /// Set where the newest window would overspend a daily budget, and so chose the threshold: the
    /// share of its rows that are alerts there.
    std::optional<double> newestAlertRate;
    std::optional<Checked> checked;
    double merit = 0; ///< The checked one where there is one.

    /// `stated`, or else the goals'. A rule has no thresholds to choose.
    [[nodiscard]] Policy policyAt(const std::optional<Policy>& stated) const;
    [[nodiscard]] Decision decide(const Policy& policy, const ScoredRow& row) const {
        return policy.decide(row.score, rulings.of(row.row));
    }
    /// The leading tested rows, among which are all alerts.
    [[nodiscard]] std::span<const ScoredRow> mayAlertUnder(const Policy& policy) const {
        return mayAlert(tested->ranked, policy.lowest(), rulings);
    }

    /// On all tested rows.
    [[nodiscard]] Confusion countsAt(const std::optional<Policy>& stated) const {
        return withRules.countsUnder(policyAt(stated));
    }
    [[nodiscard]] Estimate estimateAt(const Dataset& data, const std::optional<Policy>& stated,
                                      Counted counted = Counted::Alerts) const;
    /// What the positives among such counts are worth that are blocked, reviewed and allowed.
    [[nodiscard]] std::array<double, 3> amountsByDecision(const Confusion& counts) const {
        const double all = curve.at(-noAlertsThreshold).counts.amountCaught;
        return {counts.amountBlocked, counts.amountCaught - counts.amountBlocked,
                all - counts.amountCaught};
    }
    /// What to expect of new rows: the checked figures, where the goals chose and there are any.
    [[nodiscard]] Estimate expected(const Dataset& data, const std::optional<Policy>& stated = {},
                                    Counted counted = Counted::Alerts) const;
    /// How many days those are for, if that is known.
    [[nodiscard]] std::optional<double> expectedDays(const std::optional<Policy>& stated) const {
        return checked && !stated ? checked->days : tested->days;
    }
    /// The one answer to whether the goals are met: thresholds reach them, and they hold when
    /// checked.
    [[nodiscard]] bool goalMet() const {
        return choice.met && (!checked || (checked->holds && checked->blockGoalHolds));
    }
};

/// `aim` must have passed checkAim. `rulings` are those of its rules.
[[nodiscard]] Tuning tune(const Dataset& data, std::shared_ptr<const TestedRows> tested,
                          const Aim& aim, Rulings rulings = {}, const std::stop_token& stop = {});

/// For a budget in groups: how many hold a review on a tested day. Else nothing.
[[nodiscard]] std::optional<double> groupsPerDay(const Dataset& data, const Tuning& tuning,
                                                 const Aim& aim, const Policy& policy);

// These two carry a policy over from other scores.

/// None, unless a precision is given and the blocks can reach it.
[[nodiscard]] double blockThresholdAt(const Tuning& tuning, std::optional<double> precision);
[[nodiscard]] Policy policyWithAlerts(const Tuning& tuning, double alerts, double blockThreshold);

/// A first goal for the blocks: the highest usual precision that some of these scores reach.
[[nodiscard]] Goal usualBlockGoal(const Tuning& tuning);

} // namespace fraudlens
