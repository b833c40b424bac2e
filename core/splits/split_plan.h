#pragma once

#include "core/splits/plan_summary.h"
#include "core/splits/splitter.h"

namespace fraudlens {

/// The splits that every model of a comparison sees.
struct SplitPlan : SplitRule {
    PlanSummary summary;
    /// The reported splits by repeat and fold, then the inner ones.
    std::vector<Split> splits;
    std::size_t reportedCount = 0;

    [[nodiscard]] std::span<const Split> reported() const {
        return std::span(splits).first(reportedCount);
    }
    /// Its index is the fold's number.
    [[nodiscard]] std::span<const Split> firstRepeat() const;

    /// From the first test window's start to the last one's end; nothing for folds.
    [[nodiscard]] std::optional<TimeSpan> testedPeriod() const;

    /// The split whose model is most like the saved one: the newest window, or any fold.
    [[nodiscard]] const Split& likeFinalFit() const;

    /// For Nadeau and Bengio's correction; 0 where no test row trains an earlier split.
    [[nodiscard]] double testToTrainRatio() const;
};

[[nodiscard]] DaySpan daysOf(const Dataset& data, TimeSpan span);

/// Inner splits and lead-ins serve only the checked figures, so a run that reports none can skip
/// them.
enum class InnerSplits { Skip, Make };

/// Refuses, naming the cause, what the data cannot fill.
[[nodiscard]] SplitPlan makePlan(const Dataset& data, const Validation& validation,
                                 InnerSplits inner = InnerSplits::Make,
                                 const std::stop_token& stop = {});

/// Whether a row that an earlier window tested may choose the threshold for `window`.
[[nodiscard]] inline bool labelledInTimeFor(const TimeWindow& window, double time) {
    return time < window.trainEnd;
}

} // namespace fraudlens
