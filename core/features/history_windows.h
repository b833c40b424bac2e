#pragma once

#include "core/base/progress.h"
#include "core/features/history_rows.h"

namespace fraudlens {

/// Amounts are summed in whole parts of one over this.
inline constexpr double amountUnit = 0x1p48;

/// Rolling-window aggregates, in one pass through the rows for each key and window.
/// One column of `rowCount` numbers for each of the plan's features. `outRows` says for each of
/// `rows` where its values go, or holds `missingCode`. A row that gets none has no history.
/// A value depends on the rows in its window alone, to the last bit.
[[nodiscard]] std::vector<Column> deriveHistory(const HistoryPlan& plan, const LedgerRows& rows,
                                                std::span<const Row> outRows, std::size_t rowCount,
                                                const std::stop_token& stop = {},
                                                const Progress& progress = {});

} // namespace fraudlens
