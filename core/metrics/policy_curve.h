#pragma once

#include "core/metrics/policy.h"
#include "core/metrics/threshold_curve.h"

#include <functional>

namespace fraudlens {

/// The thresholds that a goal may pick, highest first, each with its counts.
struct Candidates {
    std::size_t size = 0;
    std::function<OperatingPoint(std::size_t)> at;
    OperatingPoint none;         ///< With no threshold at all.
    bool startsWithNone = false; ///< As it does where rules or blocks raise alerts by themselves.
};

[[nodiscard]] Candidates candidatesOf(const ThresholdCurve& curve);

/// The counts of a whole policy at any two thresholds, each found by a binary search.
class PolicyCurve {
public:
    PolicyCurve() = default;
    /// `all` is the curve of `ranked`, with the weight of a negative.
    PolicyCurve(const ThresholdCurve& all, std::span<const ScoredRow> ranked,
                std::span<const std::uint8_t> labels, std::span<const double> amounts,
                const Rulings& rulings);

    [[nodiscard]] Confusion countsUnder(const Policy& policy) const;

    /// For the review threshold. Where a rule or a block raises alerts, the first is none at all.
    [[nodiscard]] Candidates reviewCandidates(double blockThreshold) const;
    /// For the block threshold, with blocks as the only alerts. Where a rule blocks, the first is
    /// none at all.
    [[nodiscard]] Candidates blockCandidates() const;
    /// The block threshold of the pair of thresholds that saves most.
    [[nodiscard]] double mostSavingBlock(const Costs& costs) const;

private:
    /// `open` holds the alerts among the open rows, and `blocked` those among the blockable.
    [[nodiscard]] Confusion combined(const Confusion& open, const Confusion& blocked) const;

    ThresholdCurve open_;      ///< The rows to which no rule applies.
    ThresholdCurve blockable_; ///< Those, and the ones that a rule sends to review.
    Confusion ruled_;          ///< All but the open ones, as their rules decide.
};

} // namespace fraudlens
