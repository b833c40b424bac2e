#pragma once

#include "core/present/figures.h"
#include "core/workflow/setup.h"

namespace fraudlens {

/// What someone who decides needs to know about one model at one threshold.
struct Recommendation {
    Policy policy;
    std::string sentence;
    Grid figures;
    std::string trust; ///< How far the figures can be relied on.
    std::string money;
};

/// About the chosen model, at the threshold set by hand or else at the goal's. It advises against
/// a model that cannot be recommended.
[[nodiscard]] Recommendation recommend(const Comparison& comparison, const Setup& setup,
                                       Digits digits = Digits::Full);

/// The validation, goal, seed and every model's settings.
[[nodiscard]] Grid methodGrid(const Comparison& comparison);

} // namespace fraudlens
