#pragma once

#include "core/learn/common/moments.h"

namespace fraudlens::rules {

struct RoundCut {
    double value = 0;
    int digits = 0; ///< Significant ones.
};

/// A number in (low, high] with as few significant digits as possible.
[[nodiscard]] RoundCut roundestBetween(double low, double high);

/// The cuts that a rule may use in one column: ascending, and fewer than 256.
[[nodiscard]] std::vector<RoundCut> roundCuts(std::span<const double> values, const Input& input,
                                              const ClassRows& rows);

} // namespace fraudlens::rules
