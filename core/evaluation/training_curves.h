#pragma once

#include "core/base/progress.h"
#include "core/evaluation/model_result.h"

namespace fraudlens {

/// Whether it is a finished model that has not been scored on its own training rows.
[[nodiscard]] bool lacksTrainingCurves(const ModelResult& result);

/// Fits the first repeat of each such model again, and scores the rows that it learned from. The
/// gap to the tested figures shows overfitting.
[[nodiscard]] std::vector<ModelResult>
withTrainingCurves(const Dataset& data, const SplitPlan& plan, std::vector<ModelResult> results,
                   const Progress& progress = {}, const std::stop_token& stop = {});

} // namespace fraudlens
