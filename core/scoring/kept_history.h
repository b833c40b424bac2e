#pragma once

#include "core/features/dataset.h"
#include "core/features/history_rows.h"

namespace fraudlens {

/// The newest rows of the training log, which tomorrow's features look back on.
struct KeptHistory {
    /// Kept beyond the features' reach, so that a file may overlap the training log this much.
    static constexpr double spareDays = 14;

    HistoryRows rows;
    double logStart = 0; ///< Training saw nothing before it either.
    /// A longer time without rows means that some are missing.
    double longestPause = 0;
    double labelsEnd = 0;
    double labelledShare = 1;
    bool timesAreDates = true;
};

[[nodiscard]] KeptHistory keepHistory(const Dataset& data, const HistoryPlan& plan,
                                      const std::stop_token& stop);

} // namespace fraudlens
