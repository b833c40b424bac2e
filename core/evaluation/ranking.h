#pragma once

#include "core/evaluation/comparison.h"

namespace fraudlens {

enum class RankBy { AveragePrecision, Goal };

enum class TieVerdict { Unknown, Best, TiedWithBest, Differs };

struct Placing {
    const Standing* standing = nullptr;
    /// From the ranked figure of each fold, so unknown until both models have run on two or more
    /// folds in full.
    TieVerdict verdict = TieVerdict::Unknown;
};

/// The best first. By goal, a model that does not meet it follows those that do, and one at
/// chance follows all others.
[[nodiscard]] std::vector<Placing> rank(const Comparison& comparison, RankBy by);

/// The ranked figure of each fold that has one so far.
[[nodiscard]] std::span<const double> rankedFigures(const Standing& standing, RankBy by);

/// Whether a model has run in full, can be told from chance and meets the goal.
[[nodiscard]] bool canBeRecommended(const Standing& standing);

/// The first that can be recommended, or null.
[[nodiscard]] const Standing* recommended(std::span<const Placing> placings);

} // namespace fraudlens
