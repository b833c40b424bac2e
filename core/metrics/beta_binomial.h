#pragma once

#include "core/metrics/confusion.h"

namespace fraudlens {

/// What is known of a share, as a beta distribution: as much as so many independent trials tell.
/// Both are above 0.
struct BetaShare {
    double hits = 0.5;
    double misses = 0.5;

    /// With Jeffreys' prior, so that a share of 0 or 1 is not certain.
    [[nodiscard]] static BetaShare of(double share, double trials) {
        return {share * trials + 0.5, (1 - share) * trials + 0.5};
    }

    /// Where each miss weighs so much. The odds change, and their logarithm keeps its variance.
    [[nodiscard]] BetaShare reweighted(double missWeight) const;

    /// The beta-binomial prediction interval: where the share among so many more independent trials
    /// will fall, at least 19 times in 20.
    [[nodiscard]] Interval predict(double trials) const;
};

} // namespace fraudlens
