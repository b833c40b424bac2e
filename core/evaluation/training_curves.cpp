#include "core/evaluation/training_curves.h"

#include "core/evaluation/fit.h"

#include <algorithm>

namespace fraudlens {

bool lacksTrainingCurves(const ModelResult& result) {
    return result.entry.spec().learns && result.complete() && !result.training;
}

std::vector<ModelResult> withTrainingCurves(const Dataset& data, const SplitPlan& plan,
                                            std::vector<ModelResult> results,
                                            const Progress& progress, const std::stop_token& stop) {
    const std::span<const Split> splits = plan.firstRepeat();
    const double fits = std::ranges::count_if(results, lacksTrainingCurves) * std::ssize(splits);
    double done = 0;
    for (ModelResult& result : results) {
        if (!lacksTrainingCurves(result)) {
            continue;
        }
        auto curves = std::make_shared<std::vector<ThresholdCurve>>();
        for (const Split& split : splits) {
            const std::vector<Row> rows = split.train();
            const std::vector<double> scores =
                fitSplit(data, plan, split, result.entry, stop)->score(data.features, rows, stop);
            curves->push_back(curveOf(scores, rows, data.labels).corners());
            if (progress) {
                progress(++done / fits);
            }
        }
        result.training = std::move(curves);
    }
    return results;
}

} // namespace fraudlens
