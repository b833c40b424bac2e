#pragma once

#include "core/evaluation/run.h"
#include "core/review/case_book.h"

namespace fraudlens {

/// A desk's model fitted afresh, beside the one in use on rows that neither was fitted to.
struct Retraining {
    static constexpr std::size_t mostWindows = 4;
    static constexpr std::size_t fewestWindows = 3; ///< To call it.

    struct Side {
        Confusion counts;
        std::vector<double> averagePrecisions; ///< Of each window.
        Estimate promised;                     ///< Without ranges if the model promises nothing.
    };

    std::shared_ptr<const TrainedModel> model;
    std::size_t payments = 0; ///< That the book gave.
    std::optional<DaySpan> tested;
    Side current;
    Side fresh;
    std::optional<bool> better; ///< Unset where it is too close to call.

    [[nodiscard]] std::size_t windows() const { return current.averagePrecisions.size(); }
};

/// With the recipe and the goal of the model in use. The book stays as it is.
[[nodiscard]] Retraining retrain(CaseBook& book, const RunListener& listener = {},
                                 const std::stop_token& stop = {});

} // namespace fraudlens
