#pragma once

#include "core/fitting/entry.h"
#include "core/splits/split_plan.h"

namespace fraudlens {

/// The model that scores a split's test rows. Fitting it again gives the same model.
[[nodiscard]] PredictorPtr fitSplit(const Dataset& data, const SplitPlan& plan, const Split& split,
                                    const Entry& entry, const std::stop_token& stop = {},
                                    SharedWork* shared = nullptr);

/// The model for other files: the same recipe, on the splitter's final rows.
[[nodiscard]] PredictorPtr fitFinal(const Splitter& splitter, const Entry& entry,
                                    const std::stop_token& stop = {},
                                    const RowsListener& onTrainingRows = {});

} // namespace fraudlens
