#pragma once

#include "core/evaluation/model_result.h"

#include <functional>

namespace fraudlens {

/// The drop in AP on held-out rows when a column is shuffled, over the folds.
struct ColumnImportance {
    std::string column;
    Spread drop;
    std::string shown; ///< In plain words.
};

/// The greatest first.
using Importance = std::vector<ColumnImportance>;

/// Uses the folds of the first repeat. `onFold`, which may be empty, receives the figures so far.
[[nodiscard]] Importance measureImportance(
    const Dataset& data, const SplitPlan& plan, const Entry& entry, std::optional<double> trueShare,
    const std::function<void(const Importance&)>& onFold = {}, const std::stop_token& stop = {});

} // namespace fraudlens
