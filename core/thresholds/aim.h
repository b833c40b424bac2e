#pragma once

#include "core/features/dataset.h"
#include "core/thresholds/goal.h"

namespace fraudlens {

/// What the user wants from a threshold, and the facts that the file does not hold.
struct Aim {
    Goal goal;
    std::optional<double> reviewCost;
    std::optional<double> trueShare; ///< The real share of positives, when the file is a sample.

    bool operator==(const Aim&) const = default;
};

/// Throws the InputError that says why this data cannot be tuned for this aim, if it cannot.
void checkAim(const Dataset& data, const Aim& aim);

/// Nothing without an amount column and a review cost.
[[nodiscard]] std::optional<double> savingsOf(const Confusion& counts, const Dataset& data,
                                              const Aim& aim);

} // namespace fraudlens
