#pragma once

#include "core/base/grid.h"
#include "core/evaluation/comparison.h"

namespace fraudlens {

/// What someone who decides needs to know about one model at one threshold.
struct Recommendation {
    double threshold = 0;
    std::string sentence;
    Grid figures;
    std::string trust; ///< How far the figures can be relied on.
    std::string money;
};

/// At `stated`, or else at the goal's threshold.
[[nodiscard]] Recommendation recommend(const Comparison& comparison, const Standing& standing,
                                       std::optional<double> stated);

/// The validation, goal, seed and every model's settings.
[[nodiscard]] Grid methodGrid(const Comparison& comparison);

} // namespace fraudlens
