#pragma once

#include "core/base/progress.h"
#include "core/features/dataset.h"
#include "core/fitting/predictor.h"

#include <array>

namespace fraudlens {

/// How much one of the user's columns moves the score, over many rows' reasons.
struct ColumnWeight {
    std::string column;
    std::string shown; ///< In plain words.
    /// The mean absolute contribution, among the negatives and among the positives.
    std::array<double, 2> weight{};
    /// The rank correlation of its values with their contributions; 0 unless it is one number.
    double trend = 0;

    /// "high" or "low": the values that raise the score. Empty where neither clearly does.
    [[nodiscard]] std::string raisesWhen() const;
};

/// A SHAP summary, for the models whose reasons are Shapley values.
struct ReasonSummary {
    ReasonScale scale = ReasonScale::Score;
    std::array<std::size_t, 2> rows{}; ///< How many negatives and positives were explained.
    std::vector<ColumnWeight> columns; ///< The weightiest first, with both classes counting alike.
};

/// Of a class with more than `mostOfAClass` among the rows, it takes that many at even steps.
[[nodiscard]] ReasonSummary summariseReasons(const Predictor& fitted, const Dataset& data,
                                             std::span<const Row> rows, std::size_t mostOfAClass,
                                             const Progress& progress = {},
                                             const std::stop_token& stop = {});

} // namespace fraudlens
