#include "core/thresholds/tuning.h"

#include "core/thresholds/chooser.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

/// The newest window's own choice, if it would clearly overspend a daily budget under `policy`.
std::optional<OperatingPoint> tighterOnNewest(const Dataset& data, const Tuning& tuning,
                                              const Chooser& chooser, double perDay) {
    const TestedRows& tested = *tuning.tested;
    const Policy policy = tuning.policyAt({});
    std::vector<ScoredRow> newest;
    std::ranges::copy_if(tested.ranked, std::back_inserter(newest),
                         [&](const ScoredRow& row) { return row.fold + 1 == tested.folds.size(); });
    const double weight = tuning.curve.negativeWeight();
    const double days = tested.folds.back().days;
    const double budget = perDay * days;
    const double byChance = 2 * std::sqrt(budget * weight);
    if (chooser.budgetUsed(newest, policy) <=
        budget + std::max(budgetTolerance * budget, byChance)) {
        return std::nullopt;
    }
    const PolicyCurve curve(ThresholdCurve(newest, data.labels).withNegativeWeight(weight), newest,
                            data.labels, {}, tuning.rulings);
    const ThresholdChoice choice = chooser.review({newest, curve, days}, policy.blockThreshold);
    return choice.met ? std::optional(choice.point) : std::nullopt;
}

} // namespace

Policy Tuning::policyAt(const std::optional<Policy>& stated) const {
    return tested->ownPolicy.value_or(
        stated.value_or(Policy{choice.point.threshold, block.point.threshold}));
}

Estimate Tuning::estimateAt(const Dataset& data, const std::optional<Policy>& stated,
                            Counted counted) const {
    FoldPolicies policies;
    for (const TestedRows::Fold& fold : tested->folds) {
        policies.push_back(fold.rows > 0 ? std::optional(policyAt(stated)) : std::nullopt);
    }
    return estimateOf(data, *tested, policies, rulings, countsAt(stated), counted);
}

Estimate Tuning::expected(const Dataset& data, const std::optional<Policy>& stated,
                          Counted counted) const {
    if (!checked || stated) {
        return estimateAt(data, stated, counted);
    }
    return counted == Counted::Alerts
               ? Estimate(*checked)
               : estimateOf(data, *tested, checked->policies, rulings, checked->counts, counted);
}

Tuning tune(const Dataset& data, std::shared_ptr<const TestedRows> tested, const Aim& aim,
            Rulings rulings, const std::stop_token& stop) {
    Tuning tuning{.tested = std::move(tested), .rulings = std::move(rulings)};
    const TestedRows& all = *tuning.tested;
    tuning.curve = all.curve.withTrueShare(aim.trueShare);
    tuning.corners = tuning.curve.corners();
    tuning.withRules =
        PolicyCurve(tuning.curve, all.ranked, data.labels, data.amounts, tuning.rulings);

    const Chooser chooser(data, aim, tuning.rulings, tuning.curve.negativeWeight());
    const Chooser::Rows rows{all.ranked, tuning.withRules, all.days.value_or(1)};
    tuning.block = all.ownPolicy ? chooser.judgeBlockRules(rows) : chooser.block(rows);
    tuning.choice = all.ownPolicy ? chooser.judge(rows, tuning.policyAt({}))
                                  : chooser.review(rows, tuning.block.point.threshold);
    tuning.choice.met = tuning.choice.met && tuning.block.met;
    if (all.endsAtNewestRows && aim.goal.isDaily() && !all.ownPolicy) {
        if (const auto newest = tighterOnNewest(data, tuning, chooser, aim.goal.value)) {
            tuning.choice.point.threshold = newest->threshold;
            tuning.choice.point.counts = tuning.countsAt({});
            tuning.newestAlertRate = newest->counts.alertRate();
        }
    }
    if (aim.goal.isBudget()) {
        tuning.budgetUsed = chooser.budgetUsed(all.ranked, tuning.policyAt({}));
    }
    tuning.checked =
        checkGoals(data, all, aim, tuning.rulings, tuning.curve.negativeWeight(), stop);
    tuning.merit = tuning.checked
                       ? tuning.checked->merit
                       : aim.goal.spec->merit.of(tuning.choice.point.counts, aim.costs());
    return tuning;
}

std::optional<double> groupsPerDay(const Dataset& data, const Tuning& tuning, const Aim& aim,
                                   const Policy& policy) {
    if (!aim.goal.spec->countsGroups) {
        return std::nullopt;
    }
    const Chooser chooser(data, aim, tuning.rulings, tuning.curve.negativeWeight());
    return chooser.budgetUsed(tuning.tested->ranked, policy) / tuning.tested->days.value_or(1);
}

double blockThresholdAt(const Tuning& tuning, std::optional<double> precision) {
    if (!precision) {
        return noAlertsThreshold;
    }
    const ThresholdChoice block =
        choose(tuning.withRules.blockCandidates(), precisionFloor(*precision));
    return block.met ? block.point.threshold : noAlertsThreshold;
}

Policy policyWithAlerts(const Tuning& tuning, double alerts, double blockThreshold) {
    const double reviews =
        alerts - tuning.withRules.countsUnder({.blockThreshold = blockThreshold}).blocks();
    const ThresholdChoice review =
        choose(tuning.withRules.reviewCandidates(blockThreshold), alertBudget(reviews));
    return {review.met ? review.point.threshold : noAlertsThreshold, blockThreshold};
}

Goal usualBlockGoal(const Tuning& tuning) {
    constexpr double fewestBlocked = 10;
    const Candidates candidates = tuning.withRules.blockCandidates();
    for (const double precision : {0.99, 0.95, 0.9, 0.8, 0.7, 0.6, 0.5}) {
        const ThresholdChoice choice = choose(candidates, precisionFloor(precision));
        if (choice.met && choice.point.counts.tp >= fewestBlocked) {
            return precisionFloor(precision);
        }
    }
    return fixedThreshold(tuning.curve.point(0).threshold);
}

} // namespace fraudlens
