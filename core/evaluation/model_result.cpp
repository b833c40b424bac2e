#include "core/evaluation/model_result.h"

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
    return {spreadOf(std::move(averagePrecision)), spreadOf(std::move(trapezoid)),
            spreadOf(std::move(roc))};
}

} // namespace fraudlens
