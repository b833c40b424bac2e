#include "core/thresholds/tuning.h"

#include "core/base/error.h"
#include "core/splits/split_plan.h"
#include "core/thresholds/workload.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

class GoalCheck {
public:
    GoalCheck(const Dataset& data, const TestedRows& tested, const Aim& aim, double negativeWeight)
        : data_(data), tested_(tested), aim_(aim), negativeWeight_(negativeWeight),
          workload_(data, aim.goal, negativeWeight) {}

    [[nodiscard]] std::vector<double> groupAlerts(std::span<const ScoredRow> ranked,
                                                  double most = noAlertsThreshold) const {
        std::vector<double> used;
        if (aim_.goal.spec->countsGroups) {
            std::ranges::transform(workload_.steps(ranked, most), std::back_inserter(used),
                                   &Workload::Step::used);
        }
        return used;
    }

    /// Turns a budget's number into a total for so many of the rows, on so many of the days.
    [[nodiscard]] double budgetScale(std::size_t rows, double days) const {
        return aim_.goal.isDaily() ? days : static_cast<double>(rows) / tested_.ranked.size();
    }

    [[nodiscard]] ThresholdChoice chooseOn(const ThresholdCurve& curve, double scale,
                                           std::span<const double> use) const {
        if (tested_.ownPolicy) {
            return {.point = curve.at(tested_.ownPolicy->threshold), .met = true};
        }
        return choose(curve, aim_.goal, {aim_.reviewCost.value_or(0), scale, use});
    }

    /// The newest window's own choice, if it would clearly overspend a daily budget at `threshold`.
    [[nodiscard]] std::optional<OperatingPoint> tighterOnNewest(double threshold) const {
        if (!tested_.endsAtNewestRows || !aim_.goal.isDaily() || tested_.ownPolicy) {
            return std::nullopt;
        }
        std::vector<ScoredRow> newest;
        std::ranges::copy_if(tested_.ranked, std::back_inserter(newest), [&](const ScoredRow& row) {
            return row.fold + 1 == tested_.folds.size() && isAlert(row.score, threshold);
        });
        const TestedRows::Fold& window = tested_.folds.back();
        const double budget = aim_.goal.value * window.days;
        const std::vector<Workload::Step> steps = workload_.steps(newest);
        const double byChance = 2 * std::sqrt(budget * negativeWeight_);
        if (steps.empty() ||
            steps.back().used <= budget + std::max(budgetTolerance * budget, byChance)) {
            return std::nullopt;
        }
        const ThresholdChoice choice =
            chooseOn(ThresholdCurve(newest, data_.labels).withNegativeWeight(negativeWeight_),
                     window.days, groupAlerts(newest));
        return choice.met ? std::optional(choice.point) : std::nullopt;
    }

    [[nodiscard]] std::optional<Checked> check(const std::stop_token& stop) const {
        Checked checked;
        std::vector<double> thresholds(tested_.folds.size(), std::nan(""));
        for (std::uint32_t fold = 0; tested_.complete && fold < thresholds.size(); ++fold) {
            throwIfStopped(stop);
            if (const auto choice = chooseFor(fold)) {
                thresholds[fold] = choice->point.threshold;
                checked.unmetFolds += choice->met ? 0 : 1;
            } else {
                ++checked.skippedFolds;
            }
        }
        if (!tested_.complete || checked.skippedFolds == thresholds.size()) {
            return std::nullopt;
        }
        countFolds(checked, thresholds);
        checked.holds = holds(checked);
        return checked;
    }

private:
    [[nodiscard]] Choosers choosersFor(std::uint32_t fold) const {
        const TestedRows::Fold& own = tested_.folds[fold];
        if (aim_.goal.isBudget() && !own.leadIn.ranked.empty()) {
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

    [[nodiscard]] std::optional<ThresholdChoice> chooseFor(std::uint32_t fold) const {
        if (tested_.ownPolicy) {
            return ThresholdChoice{.point = {.threshold = tested_.ownPolicy->threshold},
                                   .met = true};
        }
        auto [ranked, days] = choosersFor(fold);
        const auto& window = tested_.folds[fold].window;
        std::vector<std::uint8_t> known;
        if (window && !data_.labelTimes.empty()) {
            known.resize(data_.labels.size());
            for (const ScoredRow& row : ranked) {
                known[row.row] = data_.labelAsOf(row.row, window->testStart) == 1 ? 1 : 0;
            }
            // A budget needs no labels.
            std::erase_if(ranked, [&](const ScoredRow& row) {
                return !aim_.goal.isBudget() &&
                       data_.labelAsOf(row.row, window->testStart) == noLabel;
            });
        }
        const ThresholdCurve curve =
            ThresholdCurve(ranked, known.empty() ? data_.labels : known, data_.amounts)
                .withNegativeWeight(negativeWeight_);
        if (ranked.empty() || (!aim_.goal.isBudget() && window && curve.chance() == 0)) {
            return std::nullopt;
        }
        const double scale = budgetScale(ranked.size(), days);
        // Under a true share, a case weighs less once a positive joins it, so the use may fall
        // again.
        const double most = negativeWeight_ > 1 ? noAlertsThreshold : aim_.goal.value * scale + 1;
        return chooseOn(curve, scale, groupAlerts(ranked, most));
    }

    void countFolds(Checked& checked, std::span<const double> thresholds) const {
        std::vector counts(thresholds.size(), Confusion{.negativeWeight = negativeWeight_});
        std::vector<std::vector<ScoredRow>> alerts(thresholds.size());
        Confusion total{.negativeWeight = negativeWeight_};
        for (const ScoredRow& row : tested_.ranked) {
            if (std::isnan(thresholds[row.fold])) {
                continue;
            }
            const bool alert = isAlert(row.score, thresholds[row.fold]);
            for (Confusion* sums : {&counts[row.fold], &total}) {
                sums->add(data_.labels[row.row] != 0, alert,
                          data_.amounts.empty() ? 0 : data_.amounts[row.row]);
            }
            if (alert && aim_.goal.isBudget()) {
                alerts[row.fold].push_back(row);
            }
        }
        static_cast<Estimate&>(checked) = estimateOf(data_, tested_, thresholds, total);
        const double cost = aim_.reviewCost.value_or(0);
        for (std::size_t fold = 0; fold < thresholds.size(); ++fold) {
            const TestedRows::Fold& own = tested_.folds[fold];
            if (std::isnan(thresholds[fold])) {
                continue;
            }
            if (tested_.days) {
                checked.days = checked.days.value_or(0) + own.days;
            }
            if (!aim_.goal.isBudget()) {
                checked.foldMerits.push_back(aim_.goal.spec->merit.of(counts[fold], cost));
                continue;
            }
            const double budget = aim_.goal.value * budgetScale(own.rows, own.days);
            const std::vector<Workload::Step> steps = workload_.steps(alerts[fold]);
            checked.budget += budget;
            checked.used += steps.empty() ? 0 : steps.back().used;
            checked.foldMerits.push_back(Workload::caughtWithin(steps, budget));
        }
        checked.merit = aim_.goal.isBudget() ? std::accumulate(checked.foldMerits.begin(),
                                                               checked.foldMerits.end(), 0.0)
                                             : aim_.goal.spec->merit.of(total, cost);
    }

    [[nodiscard]] bool holds(const Checked& checked) const {
        const Goal& goal = aim_.goal;
        if (goal.spec->floorUnder != nullptr) {
            const std::optional<Range>& range = checked.*goal.spec->floorUnder;
            return range && range->high >= goal.value;
        }
        return checked.used <= checked.budget * (1 + budgetTolerance) + 1e-9;
    }

    const Dataset& data_;
    const TestedRows& tested_;
    const Aim& aim_;
    double negativeWeight_;
    Workload workload_;
};

} // namespace

std::optional<double> Tuning::groupsPerDay(double threshold) const {
    if (groupAlerts.empty()) {
        return std::nullopt;
    }
    const std::size_t alerted = curve.pointsAlerted(threshold);
    return alerted == 0 ? 0 : groupAlerts[alerted - 1] / tested->days.value_or(1);
}

Estimate Tuning::estimateAt(const Dataset& data, const std::optional<Policy>& stated) const {
    const OperatingPoint point = pointAt(stated);
    std::vector<double> thresholds;
    for (const TestedRows::Fold& fold : tested->folds) {
        thresholds.push_back(fold.rows > 0 ? point.threshold : std::nan(""));
    }
    return estimateOf(data, *tested, thresholds, point.counts);
}

Tuning tune(const Dataset& data, std::shared_ptr<const TestedRows> tested, const Aim& aim,
            const std::stop_token& stop) {
    Tuning tuning{.tested = std::move(tested)};
    const TestedRows& rows = *tuning.tested;
    tuning.curve = rows.curve.withTrueShare(aim.trueShare);
    tuning.corners = tuning.curve.corners();
    const GoalCheck check(data, rows, aim, tuning.curve.negativeWeight());
    tuning.groupAlerts = check.groupAlerts(rows.ranked);
    tuning.choice =
        check.chooseOn(tuning.curve, check.budgetScale(rows.ranked.size(), rows.days.value_or(1)),
                       tuning.groupAlerts);
    if (const auto newest = check.tighterOnNewest(tuning.choice.point.threshold)) {
        tuning.choice.point = tuning.curve.at(newest->threshold);
        tuning.newestAlertRate = newest->counts.alerts() / tuning.choice.point.counts.rows() *
                                 rows.ranked.size() / rows.folds.back().rows;
    }
    tuning.checked = check.check(stop);

    tuning.merit = tuning.checked ? tuning.checked->merit
                                  : aim.goal.spec->merit.of(tuning.choice.point.counts,
                                                            aim.reviewCost.value_or(0));
    return tuning;
}

} // namespace fraudlens
