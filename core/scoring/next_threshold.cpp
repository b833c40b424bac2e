#include "core/scoring/next_threshold.h"

#include "core/thresholds/workload.h"

#include <algorithm>

namespace fraudlens {
namespace {

/// The last week of the rows whose labels are not in yet, scored by the final model itself.
Choosers unseenRows(const Comparison& comparison, const Predictor& fitted,
                    const std::stop_token& stop) {
    const Dataset& data = *comparison.data;
    const double end = Splitter(data, *comparison.plan).finalSpan()->end;
    LabelledRows later{.labels = data.labels};
    for (Row row = 0; row < data.times.size(); ++row) {
        if (data.times[row] >= end &&
            !std::ranges::binary_search(data.timeline->strays(), data.times[row], {},
                                        [&](Row stray) { return data.times[stray]; })) {
            later.rows.push_back(row);
        }
    }
    if (later.rows.empty() || comparison.plan->validation.dropKnownGroups) {
        return {};
    }
    const Timeline timeline(data.times, later, data.timeline->day());
    const TimeSpan week = timeline.daysUpTo(timeline.wholeDays().end, 7);
    std::vector<Row> rows(timeline.within(week).begin(), timeline.within(week).end());
    std::ranges::sort(rows);
    // A few rows that merely lack a label are not those days' traffic.
    const Split& newest = comparison.plan->reported().back();
    const double usual = newest.test.size() / data.timeline->trafficWithin(newest.window->test());
    const double days = timeline.daysWithin(week) * data.timeline->datedShare();
    if (days < 1 || 2 * rows.size() / days < usual) {
        return {};
    }
    return {rankedRows(fitted.score(data.features, rows, stop), rows), days};
}

Choosers newestWindow(const TestedRows& tested) {
    Choosers newest{.days = tested.folds.back().days};
    std::ranges::copy_if(tested.ranked, std::back_inserter(newest.ranked),
                         [&](const ScoredRow& row) { return row.fold + 1 == tested.folds.size(); });
    return newest;
}

} // namespace

std::optional<double> thresholdFromNewestRows(const Comparison& comparison,
                                              const Standing& standing, const Predictor& fitted,
                                              const std::stop_token& stop) {
    const Goal& goal = comparison.aim.goal;
    const Tuning& tuning = *standing.tuning;
    if (!comparison.plan->testedPeriod() || !goal.isDaily()) {
        return std::nullopt;
    }
    Choosers newest = unseenRows(comparison, fitted, stop);
    if (newest.ranked.empty()) {
        newest = newestWindow(*tuning.tested);
    }
    const Dataset& data = *comparison.data;
    const ThresholdCurve curve(newest.ranked, data.labels);
    std::vector<double> use;
    std::ranges::transform(Workload(data, goal, tuning.curve.negativeWeight()).steps(newest.ranked),
                           std::back_inserter(use), &Workload::Step::used);
    const std::size_t alerted = curve.pointsAlerted(tuning.choice.point.threshold);
    const double budget = goal.value * newest.days;
    const double miss = std::abs((alerted == 0 ? 0 : use[alerted - 1]) - budget);
    if (miss <=
        std::max(budgetTolerance * budget, 2 * std::sqrt(budget * tuning.curve.negativeWeight()))) {
        return std::nullopt;
    }
    const ThresholdChoice choice =
        choose(curve, goal, {.budgetScale = newest.days, .budgetUse = use});
    return choice.met ? std::optional(choice.point.threshold) : std::nullopt;
}

} // namespace fraudlens
