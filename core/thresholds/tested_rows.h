#pragma once

#include "core/metrics/policy.h"
#include "core/metrics/threshold_curve.h"
#include "core/splits/split.h"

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
    std::optional<TimeSpan> period;  ///< Of the test windows; nothing for folds.
    std::optional<Policy> ownPolicy; ///< Then there is no threshold to choose.
    /// Whether the newest window ends where the labels do, and so is the most like the days to
    /// come.
    bool endsAtNewestRows = false;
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

    /// Nothing for a row that was not tested.
    [[nodiscard]] std::optional<double> scoreOf(Row row) const;
};

/// Ranks the rows and works out the rest.
void finishTested(TestedRows& tested, const Dataset& data);

/// A score for each of the dataset's rows, in its given folds if it has any.
[[nodiscard]] TestedRows testedRows(const Dataset& data, std::span<const double> scores);

/// The leading rows that can be alerts from this score on: without rules, just those that are.
[[nodiscard]] std::span<const ScoredRow> mayAlert(std::span<const ScoredRow> ranked, double lowest,
                                                  const Rulings& rulings);

} // namespace fraudlens
