#include "core/thresholds/goal_check.h"

#include "core/base/error.h"
#include "core/splits/split_plan.h"
#include "core/thresholds/chooser.h"

#include <algorithm>
#include <numeric>

namespace fraudlens {
namespace {

class GoalCheck {
public:
    GoalCheck(const Dataset& data, const TestedRows& tested, const Aim& aim, const Rulings& rulings,
              double negativeWeight)
        : data_(data), tested_(tested), aim_(aim), rulings_(rulings),
          negativeWeight_(negativeWeight), chooser_(data, aim, rulings, negativeWeight) {}

    [[nodiscard]] std::optional<Checked> run(const std::stop_token& stop) const {
        Checked checked;
        for (std::uint32_t fold = 0; fold < tested_.folds.size(); ++fold) {
            throwIfStopped(stop);
            bool met = true;
            const bool chosen = checked.policies.emplace_back(policyFor(fold, met)).has_value();
            checked.skippedFolds += chosen ? 0 : 1;
            checked.unmetFolds += chosen && !met ? 1 : 0;
        }
        if (checked.skippedFolds == tested_.folds.size()) {
            return std::nullopt;
        }
        countFolds(checked);
        const Goal& goal = aim_.goal;
        checked.holds = goal.spec->holds != nullptr ? goal.spec->holds(checked, goal.value)
                                                    : isWithin(checked.used, checked.budget);
        checked.blockGoalHolds = !aim_.blockGoal || holdsForBlocks(checked, *aim_.blockGoal);
        return checked;
    }

private:
    /// The rows that choose for one fold, as they were known then.
    struct Evidence {
        std::vector<ScoredRow> ranked;
        Chooser::Rows rows;
    };

    [[nodiscard]] static bool isWithin(double used, double budget) {
        return used <= budget * (1 + budgetTolerance) + 1e-9;
    }

    [[nodiscard]] double budgetOf(const Goal& goal, const TestedRows::Fold& fold) const {
        return goal.value * (goal.isDaily()
                                 ? fold.days
                                 : static_cast<double>(fold.rows) / tested_.ranked.size());
    }

    [[nodiscard]] Choosers choosersFor(std::uint32_t fold, bool needsLabels) const {
        const TestedRows::Fold& own = tested_.folds[fold];
        if (!needsLabels && !own.leadIn.ranked.empty()) {
            return own.leadIn;
        }
        if (!own.inner.ranked.empty()) {
            return own.inner;
        }
        Choosers others;
        others.ranked.reserve(tested_.ranked.size());
        for (const ScoredRow& row : tested_.ranked) {
            if (own.window ? row.fold < fold && labelledInTimeFor(*own.window, data_.times[row.row])
                           : row.fold != fold) {
                others.ranked.push_back(row);
            }
        }
        others.days = own.window && data_.timeline
                          ? data_.timeline->trafficWithin(
                                {tested_.folds.front().window->testStart, own.window->trainEnd})
                          : tested_.days.value_or(0) - own.days;
        return others;
    }

    /// Null where there is nothing to choose on.
    [[nodiscard]] std::unique_ptr<Evidence> evidenceFor(std::uint32_t fold,
                                                        const Goal& goal) const {
        const bool needsLabels = !goal.isBudget();
        Choosers choosers = choosersFor(fold, needsLabels);
        auto evidence = std::make_unique<Evidence>(Evidence{std::move(choosers.ranked)});
        std::vector<ScoredRow>& ranked = evidence->ranked;
        const auto& window = tested_.folds[fold].window;
        std::vector<std::uint8_t> known;
        if (window && !data_.labelTimes.empty()) {
            known.resize(data_.labels.size());
            for (const ScoredRow& row : ranked) {
                known[row.row] = data_.labelAsOf(row.row, window->testStart) == 1 ? 1 : 0;
            }
            std::erase_if(ranked, [&](const ScoredRow& row) {
                return needsLabels && data_.labelAsOf(row.row, window->testStart) == noLabel;
            });
        }
        const std::span<const std::uint8_t> labels = known.empty() ? data_.labels : known;
        const ThresholdCurve all =
            ThresholdCurve(ranked, labels, data_.amounts).withNegativeWeight(negativeWeight_);
        if (ranked.empty() || (needsLabels && window && all.chance() == 0)) {
            return nullptr;
        }
        evidence->rows = {ranked, PolicyCurve(all, ranked, labels, data_.amounts, rulings_),
                          choosers.days,
                          static_cast<double>(ranked.size()) / tested_.ranked.size()};
        return evidence;
    }

    /// Clears `met` where only the nearest threshold could be had.
    [[nodiscard]] std::optional<Policy> policyFor(std::uint32_t fold, bool& met) const {
        if (tested_.ownPolicy) {
            return tested_.ownPolicy;
        }
        Policy policy{aim_.goal.value};
        const std::optional<Goal> blocking = aim_.blocking();
        std::unique_ptr<Evidence> evidence;
        if (blocking && blocking->isFixed()) {
            policy.blockThreshold = blocking->value;
        } else if (blocking) {
            evidence = evidenceFor(fold, *blocking);
            if (!evidence) {
                return std::nullopt;
            }
            const ThresholdChoice block = chooser_.block(evidence->rows);
            policy.blockThreshold = block.point.threshold;
            met = block.met;
        }
        if (aim_.goal.isFixed()) {
            return policy;
        }
        if (!evidence || blocking->isBudget() != aim_.goal.isBudget()) {
            evidence = evidenceFor(fold, aim_.goal);
        }
        if (!evidence) {
            return std::nullopt;
        }
        const ThresholdChoice review = chooser_.review(evidence->rows, policy.blockThreshold);
        policy.threshold = review.point.threshold;
        met = met && review.met;
        return policy;
    }

    void countFolds(Checked& checked) const {
        const FoldPolicies& policies = checked.policies;
        std::vector counts(policies.size(), Confusion{.negativeWeight = negativeWeight_});
        std::vector<std::vector<ScoredRow>> reviews(policies.size());
        Confusion total{.negativeWeight = negativeWeight_};
        for (const ScoredRow& row : tested_.ranked) {
            if (!policies[row.fold]) {
                continue;
            }
            const Decision decision = policies[row.fold]->decide(row.score, rulings_.of(row.row));
            for (Confusion* sums : {&counts[row.fold], &total}) {
                sums->add(data_.labels[row.row] != 0, decision,
                          data_.amounts.empty() ? 0 : data_.amounts[row.row]);
            }
            if (decision == Decision::Review && aim_.goal.isBudget()) {
                reviews[row.fold].push_back(row);
            }
        }
        static_cast<Estimate&>(checked) = estimateOf(data_, tested_, policies, rulings_, total);
        const Merit& merit = aim_.goal.spec->merit;
        for (std::size_t fold = 0; fold < policies.size(); ++fold) {
            if (!policies[fold]) {
                continue;
            }
            if (tested_.days) {
                checked.days = checked.days.value_or(0) + tested_.folds[fold].days;
            }
            if (!aim_.goal.isBudget()) {
                checked.foldMerits.push_back(merit.of(counts[fold], aim_.costs()));
                continue;
            }
            const double budget = budgetOf(aim_.goal, tested_.folds[fold]);
            // By score, as the case book fills a day.
            const std::vector<Workload::Step> steps =
                chooser_.workload().steps(reviews[fold], noAlertsThreshold);
            checked.budget += budget;
            checked.used += steps.empty() ? 0 : steps.back().used;
            checked.foldMerits.push_back(counts[fold].blockedTp +
                                         Workload::caughtWithin(steps, budget));
        }
        checked.merit = aim_.goal.isBudget() ? std::accumulate(checked.foldMerits.begin(),
                                                               checked.foldMerits.end(), 0.0) /
                                                   std::max(total.positives(), 1.0)
                                             : merit.of(total, aim_.costs());
    }

    [[nodiscard]] bool holdsForBlocks(const Checked& checked, const Goal& goal) const {
        if (tested_.ownPolicy && checked.counts.blocks() == 0) {
            return true;
        }
        if (goal.spec->holds != nullptr) {
            return goal.spec->holds(estimateOf(data_, tested_, checked.policies, rulings_,
                                               checked.counts, Counted::Blocks),
                                    goal.value);
        }
        double budget = 0;
        for (std::size_t fold = 0; fold < checked.policies.size(); ++fold) {
            budget += checked.policies[fold] ? budgetOf(goal, tested_.folds[fold]) : 0;
        }
        return !goal.isBudget() || isWithin(checked.counts.blocks(), budget);
    }

    const Dataset& data_;
    const TestedRows& tested_;
    const Aim& aim_;
    const Rulings& rulings_;
    double negativeWeight_;
    Chooser chooser_;
};

} // namespace

std::optional<Checked> checkGoals(const Dataset& data, const TestedRows& tested, const Aim& aim,
                                  const Rulings& rulings, double negativeWeight,
                                  const std::stop_token& stop) {
    return tested.complete ? GoalCheck(data, tested, aim, rulings, negativeWeight).run(stop)
                           : std::nullopt;
}

} // namespace fraudlens
