#pragma once

#include "core/learn/contract/learner.h"
#include "core/learn/trees/leaf_tree.h"

#include <vector>

namespace fraudlens::boosting {

using trees::Binned;
using trees::Cuts;
using trees::mostCuts;

/// Half of a column's cuts go by the positives' own values, as even quantiles cannot see a thin
/// tail in which they lie.
[[nodiscard]] Cuts placeCuts(const TrainingView& view, const std::stop_token& stop);
/// Of the view's rows, in their order.
[[nodiscard]] Binned binRows(const TrainingView& view, const Cuts& cuts,
                             const std::stop_token& stop);

} // namespace fraudlens::boosting
