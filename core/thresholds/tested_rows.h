#pragma once

#include "core/metrics/threshold_curve.h"
#include "core/splits/split.h"
#include "core/table/row_filter.h"

namespace fraudlens {

/// Ranked scores that may choose a threshold, and how many days' rows they are.
struct Choosers {
    std::vector<ScoredRow> ranked;
    double days = 0;
};

/// Scores on rows that their model never saw, each row once.
struct TestedRows {
    struct Fold {
        std::optional<TimeWindow> window;
        /// From an inner validation, where no other fold may choose the threshold.
        Choosers inner;
        /// The rows just before the window, scored by its own model. Only a budget may use them.
        Choosers leadIn;
        std::size_t rows = 0;
        double days = 0;
    };

    std::vector<ScoredRow> ranked;
    std::vector<Fold> folds;
    bool isRule = false; ///< Then there is no threshold to choose.
    /// Whether all that the checked figures need has run.
    bool complete = true;
    /// Whether the rows of each of the dataset's units count as one draw.
    bool unitsAreDraws = false;

    // Set by `finishTested`.
    std::vector<ScoredRow> positives;
    ThresholdCurve curve;
    /// How many days' rows these are, when that is known.
    std::optional<double> days;
    /// Whether some threshold catches more than luck explains.
    bool beatsChance = false;

    [[nodiscard]] bool byTime() const { return !folds.empty() && folds.front().window; }
};

/// Ranks the rows and works out the rest.
void finishTested(TestedRows& tested, const Dataset& data);

/// A rule over the table's columns and history features. A fault in it is a FilterError.
[[nodiscard]] RowTest ruleTest(const Dataset& data, const std::string& rule);
/// A rule scores this where it fires, else 0.
inline constexpr double ruleThreshold = 1;
[[nodiscard]] std::vector<double> ruleScores(const Dataset& data, const std::string& rule,
                                             std::span<const Row> rows);

/// The scores that another tool left in a column. Every one of `rows` must have one.
[[nodiscard]] std::vector<double> columnScores(const Dataset& data, const std::string& column,
                                               std::span<const Row> rows);

/// The scores in a column, in the dataset's given folds if it has any.
[[nodiscard]] TestedRows testedRows(const Dataset& data, const std::string& scoreColumn);

enum class Outcome { Caught, Missed, FalseAlarm, Cleared };

/// The rows in one cell of the confusion matrix, the highest score first.
[[nodiscard]] std::vector<ScoredRow> rowsWithOutcome(const Dataset& data, const TestedRows& tested,
                                                     double threshold, Outcome outcome);

} // namespace fraudlens
