#include "core/thresholds/chooser.h"

#include <algorithm>

namespace fraudlens {
namespace {

bool meetsGoal(const OperatingPoint& point, const Goal& goal, const GoalTerms& terms) {
    return choose({1, [&](std::size_t) { return point; }, point}, goal, terms).met;
}

} // namespace

ThresholdChoice Chooser::block(const Rows& rows) const {
    const std::optional<Goal> goal = aim_.blocking();
    const Candidates candidates = rows.curve.blockCandidates();
    if (!goal) {
        return {candidates.none};
    }
    if (goal->spec->countsMoney) {
        const double threshold = rows.curve.mostSavingBlock(aim_.costs());
        return {{threshold, rows.curve.countsUnder({.blockThreshold = threshold}).blocksAlone()}};
    }
    return choose(candidates, *goal, termsFor(*goal, rows));
}

ThresholdChoice Chooser::judgeBlockRules(const Rows& rows) const {
    const OperatingPoint none = rows.curve.blockCandidates().none;
    const std::optional<Goal>& goal = aim_.blockGoal;
    if (!goal || goal->isFixed() || goal->spec->countsMoney || none.counts.alerts() == 0) {
        return {none};
    }
    return {none, meetsGoal(none, *goal, termsFor(*goal, rows))};
}

ThresholdChoice Chooser::review(const Rows& rows, double blockThreshold) const {
    const Candidates candidates = rows.curve.reviewCandidates(blockThreshold);
    GoalTerms terms = termsFor(aim_.goal, rows);
    std::vector<double> use;
    if (aim_.goal.spec->countsGroups) {
        const Confusion& unscored = candidates.none.counts;
        // Under a true share, a case weighs less once a positive joins it, so the use may fall
        // again.
        const double most = unscored.negativeWeight > 1 ? noAlertsThreshold
                                                        : aim_.goal.value * terms.budgetScale + 1;
        const auto isReviewedByRule =
            [&, policy = Policy{.blockThreshold = blockThreshold}](const ScoredRow& row) {
                return policy.decide(row.score, rulings_.of(row.row)) == Decision::Review;
            };
        // Reviews by rule are a first step of their own. Blocks alone use none of the budget.
        if (candidates.startsWithNone && std::ranges::none_of(rows.ranked, isReviewedByRule)) {
            use.push_back(0);
        }
        std::ranges::transform(reviewSteps(rows.ranked, {-noAlertsThreshold, blockThreshold}, most),
                               std::back_inserter(use), &Workload::Step::used);
        terms.budgetUse = use;
    }
    return choose(candidates, aim_.goal, terms);
}

ThresholdChoice Chooser::judge(const Rows& rows, const Policy& policy) const {
    const OperatingPoint point{policy.threshold, rows.curve.countsUnder(policy)};
    if (point.counts.alerts() == 0) {
        return {point, aim_.goal.spec->holds == nullptr};
    }
    GoalTerms terms = termsFor(aim_.goal, rows);
    const std::array use{aim_.goal.isBudget() ? budgetUsed(rows.ranked, policy) : 0};
    terms.budgetUse = use;
    return {point, meetsGoal(point, aim_.goal, terms)};
}

std::vector<Workload::Step> Chooser::reviewSteps(std::span<const ScoredRow> ranked,
                                                 const Policy& policy, double most) const {
    std::vector<ScoredRow> reviews;
    std::vector<ScoredRow> byScore;
    for (const ScoredRow& row : mayAlert(ranked, policy.threshold, rulings_)) {
        const Ruling ruling = rulings_.of(row.row);
        if (policy.decide(row.score, ruling) != Decision::Review) {
            continue;
        }
        if (ruling) {
            reviews.push_back({noAlertsThreshold, row.row, row.fold});
        } else {
            byScore.push_back(row);
        }
    }
    reviews.insert(reviews.end(), byScore.begin(), byScore.end());
    return workload_.steps(reviews, most);
}

double Chooser::budgetUsed(std::span<const ScoredRow> ranked, const Policy& policy) const {
    const std::vector<Workload::Step> steps = reviewSteps(ranked, policy);
    return steps.empty() ? 0 : steps.back().used;
}

} // namespace fraudlens
