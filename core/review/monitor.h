#pragma once
// Whether a desk's model still works.

#include "core/base/grid.h"
#include "core/review/book_store.h"

namespace fraudlens {

/// From a Monday, or from a multiple of seven days.
struct DeskWeek {
    review::Day first = 0;
    std::string start;
    std::size_t days = 0; ///< That hold payments.
    std::size_t rows = 0;
    std::size_t alerts = 0;  ///< Reviews and blocks.
    std::size_t blocked = 0; ///< These are in none of its counts, as they get no labels.
    /// Its labels are not all in, so a payment without one counts as a negative.
    bool provisional = false;
    Confusion counts;
    double amountMissed = 0;
    std::optional<double> budget;
    std::optional<Estimate> promised; ///< With ranges for a week of this size.
    std::vector<std::string> moved;   ///< Features far from their training values.
    bool byModelInForce = false;      ///< All its days.
    std::size_t daysByFallback = 0;
    bool modelChanged = false; ///< On one of its days.
};

enum class DeskStatus { TooEarly, Holding, Below };

struct Monitoring {
    static constexpr std::size_t judgedWeeks = 4;

    /// Without the days that their model was fitted to.
    std::vector<DeskWeek> weeks;
    DeskStatus status = DeskStatus::TooEarly;

    /// The newest weeks of the model in force whose labels are in, up to `judgedWeeks`.
    std::vector<std::size_t> judged;
    Confusion counts;
    std::optional<Estimate> promised;
    bool precisionBelow = false;
    bool recallBelow = false;

    review::Calendar calendar;
    std::shared_ptr<const TrainedModel> model; ///< May be null.
    bool hasLabels = false;                    ///< Besides verdicts.
};

namespace review {

/// Under the promised range. Not so where the counts or the promise lack the figure.
[[nodiscard]] bool isPrecisionBelow(const Confusion& counts, const Estimate& promised);
[[nodiscard]] bool isRecallBelow(const Confusion& counts, const Estimate& promised);

[[nodiscard]] Monitoring monitorWeeks(BookStore& store);
[[nodiscard]] Grid missedPositives(BookStore& store, const DeskWeek& week);

} // namespace review
} // namespace fraudlens
