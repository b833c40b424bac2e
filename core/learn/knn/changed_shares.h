#pragma once

#include "core/learn/contract/learner.h"
#include "core/learn/knn/index.h"
#include "core/learn/knn/query.h"

namespace fraudlens::knn {

/// For each change, each tested row's share of positive neighbours. It measures to every training
/// row once, and then only mends the terms that a change touches. Distances that agree to a
/// `float`'s precision count as tied.
[[nodiscard]] ChangedScores changedShares(const Question& question, const Index& index,
                                          std::span<const ColumnChange> changes,
                                          const std::stop_token& stop);

} // namespace fraudlens::knn
