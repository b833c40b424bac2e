#pragma once

#include "core/evaluation/model_result.h"

namespace fraudlens {

/// Scores on rows that their model never saw, each row once.
struct TestedRows {
    struct Fold {
        std::optional<TimeWindow> window;
        /// Ranked scores from an inner validation, where no other fold may choose the threshold.
        std::vector<ScoredRow> inner;
    };

    std::vector<ScoredRow> ranked;
    ThresholdCurve curve;
    /// Empty until all that the checked figures need has run.
    std::vector<Fold> folds;
    /// How many days' rows these are, when that is known.
    std::optional<double> days;
};

/// The first repeat's out-of-fold scores, as far as they have come.
[[nodiscard]] TestedRows testedRows(const Dataset& data, const SplitPlan& plan,
                                    const ModelResult& result);

/// The scores in a column, in the dataset's given folds if it has any.
[[nodiscard]] TestedRows testedRows(const Dataset& data, const std::string& scoreColumn);

/// The number of a row's day; NaN when its time is missing.
[[nodiscard]] double dayOf(const Dataset& data, Row row);

enum class Outcome { Caught, Missed, FalseAlarm, Cleared };

/// The rows in one cell of the confusion matrix, the highest score first.
[[nodiscard]] std::vector<ScoredRow> rowsWithOutcome(const Dataset& data, const TestedRows& tested,
                                                     double threshold, Outcome outcome);

} // namespace fraudlens
