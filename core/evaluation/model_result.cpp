#include "core/evaluation/model_result.h"

#include "core/thresholds/common_scale.h"

#include <algorithm>

namespace fraudlens {

std::shared_ptr<const FoldResult> makeFoldResult(const Dataset& data, const Split& split,
                                                 std::vector<double> scores, double seconds) {
    ThresholdCurve corners = curveOf(scores, split.test, data.labels).corners();
    return std::make_shared<const FoldResult>(
        FoldResult{std::move(scores), std::move(corners), seconds});
}

std::size_t ModelResult::foldsDone() const {
    return folds.size() - static_cast<std::size_t>(std::count(folds.begin(), folds.end(), nullptr));
}

double ModelResult::seconds() const {
    double sum = 0;
    for (const auto& fold : folds) {
        sum += fold ? fold->seconds : 0;
    }
    return sum;
}

ModelResult emptyResult(const SplitPlan& plan, Entry entry) {
    ModelResult result{.entry = std::move(entry)};
    result.folds.resize(plan.splits.size());
    return result;
}

bool sharesOneScale(const SplitPlan& plan) {
    return plan.byDefault && !plan.reported().back().leadIn.empty();
}

TestedRows testedRows(const Dataset& data, const SplitPlan& plan, const ModelResult& result) {
    TestedRows tested{.unitsAreDraws =
                          !data.groups.empty() || 10 * data.copies.surplus > data.rows.size()};
    tested.period = plan.testedPeriod();
    tested.endsAtNewestRows = tested.period && plan.byDefault;
    tested.ownPolicy = result.entry.spec().ownPolicy;
    std::size_t testRows = 0;
    for (const Split& split : plan.firstRepeat()) {
        tested.folds.push_back({split.window});
        testRows += split.test.size();
    }
    tested.ranked.reserve(testRows);
    for (std::size_t index = 0; index < plan.splits.size(); ++index) {
        const Split& split = plan.splits[index];
        tested.complete &= split.repeat != 0 || result.folds[index];
        if (split.repeat != 0 || !result.folds[index]) {
            continue;
        }
        auto score = result.folds[index]->scores.begin();
        const auto add = [&](std::vector<ScoredRow>& scored, std::span<const Row> rows) {
            scored.reserve(scored.size() + rows.size());
            for (const Row row : rows) {
                scored.push_back({*score++, row, split.fold});
            }
        };
        TestedRows::Fold& fold = tested.folds[split.fold];
        add(split.innerPart == 0 ? tested.ranked : fold.inner.ranked, split.test);
        add(fold.leadIn.ranked, split.leadIn);
        if (split.innerPart != 0 && fold.window) {
            fold.inner.days += split.window ? data.timeline->trafficWithin(split.window->test())
                                            : data.timeline->trafficWithin(fold.window->train()) *
                                                  split.test.size() / split.pool->size();
        }
    }
    if (sharesOneScale(plan) && result.entry.spec().learns) {
        putOnNewestScale(tested);
    }
    finishTested(tested, data);
    return tested;
}

AreaSpreads areaSpreads(const SplitPlan& plan, const ModelResult& result,
                        std::optional<double> trueShare) {
    std::vector<double> averagePrecision;
    std::vector<double> trapezoid;
    std::vector<double> roc;
    for (const auto& fold : std::span(result.folds).first(plan.reportedCount)) {
        if (fold) {
            const Areas areas = fold->corners.withTrueShare(trueShare).areas();
            averagePrecision.push_back(areas.averagePrecision);
            trapezoid.push_back(areas.trapezoid);
            roc.push_back(areas.roc);
        }
    }
    std::vector<double> training;
    if (result.training) {
        std::ranges::transform(*result.training, std::back_inserter(training),
                               [&](const ThresholdCurve& curve) {
                                   return curve.withTrueShare(trueShare).areas().averagePrecision;
                               });
    }
    return {spreadOf(std::move(averagePrecision)), spreadOf(std::move(trapezoid)),
            spreadOf(std::move(roc)), spreadOf(std::move(training))};
}

} // namespace fraudlens
