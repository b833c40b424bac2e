#pragma once

#include "core/features/dataset.h"
#include "core/features/history_rows.h"

#include <array>

namespace fraudlens {

/// The newest rows of the training log, which tomorrow's features look back on.
struct KeptHistory {
    /// Kept beyond the features' reach, so that a file may overlap the training log this much.
    static constexpr double spareDays = 14;

    LedgerRows rows;
    /// For each, the hash by which a list of positives names it; empty if training had none.
    std::vector<std::uint64_t> listKeys;
    double logStart = 0; ///< Training saw nothing before it either.
                         /// Weekdays on which the log has no rows, counted from day 0.
    std::array<bool, 7> idleDays{};
    /// A longer time without rows, idle days aside, means that some are missing.
    double longestPause = 0;
    double labelsEnd = 0;
    double labelledShare = 1;
    bool timesAreDates = true;

    [[nodiscard]] double pauseBetween(double from, double to, double day) const;
};

[[nodiscard]] KeptHistory keepHistory(const Dataset& data, const HistoryPlan& plan,
                                      const std::stop_token& stop);

} // namespace fraudlens
