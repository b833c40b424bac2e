#pragma once

#include "core/fitting/entry.h"
#include "core/metrics/spread.h"
#include "core/metrics/threshold_curve.h"
#include "core/splits/split_plan.h"
#include "core/thresholds/tested_rows.h"

namespace fraudlens {

struct FoldResult {
    std::vector<double> scores; ///< Of the split's test rows, then of its lead-in.
    ThresholdCurve corners;
    double seconds = 0;
};

[[nodiscard]] std::shared_ptr<const FoldResult>
makeFoldResult(const Dataset& data, const Split& split, std::vector<double> scores, double seconds);

/// What is known of one entry so far. Copies share their folds.
struct ModelResult {
    Entry entry;
    /// One for each of the plan's splits; null until it has run.
    std::vector<std::shared_ptr<const FoldResult>> folds;
    std::string failure; ///< Why it stopped, if it did.
    /// For each split of the first repeat, the curve's corners on its own training rows. Null
    /// until it is asked for.
    std::shared_ptr<const std::vector<ThresholdCurve>> training;

    [[nodiscard]] std::size_t foldsDone() const;
    [[nodiscard]] bool complete() const { return foldsDone() == folds.size(); }
    /// Fitting and scoring, summed over the folds.
    [[nodiscard]] double seconds() const;

    bool operator==(const ModelResult&) const = default;
};

[[nodiscard]] ModelResult emptyResult(const SplitPlan& plan, Entry entry);

/// Whether the tested rows' scores are put on the newest fit's scale. Stated windows are followed
/// to the letter.
[[nodiscard]] bool sharesOneScale(const SplitPlan& plan);

/// The first repeat's out-of-fold scores, as far as they have come.
[[nodiscard]] TestedRows testedRows(const Dataset& data, const SplitPlan& plan,
                                    const ModelResult& result);

struct AreaSpreads {
    Spread averagePrecision;
    Spread trapezoid;
    Spread roc;
    Spread trainingAveragePrecision; ///< Without folds unless it was measured.
};

/// Over the reported folds that have run.
[[nodiscard]] AreaSpreads areaSpreads(const SplitPlan& plan, const ModelResult& result,
                                      std::optional<double> trueShare = {});

} // namespace fraudlens
