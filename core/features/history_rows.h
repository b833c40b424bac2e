#pragma once

#include "core/features/history_plan.h"
#include "core/ledger/ledger.h"

#include <span>
#include <vector>

namespace fraudlens {

/// Of a key's value. Saved models hold these, so the function is part of their format.
[[nodiscard]] std::uint64_t historyHash(std::string_view value);

/// A table's labels, and when they became known. Either may be empty.
struct LabelsInTime {
    std::span<const std::uint8_t> labels;
    std::span<const double> times;
};

struct TableHistory {
    LedgerRows rows;
    std::vector<Row> tableRows; ///< Of each. A row without a time is not among them.
};

[[nodiscard]] TableHistory historyOf(const HistoryPlan& plan, const Table& table,
                                     std::span<const double> times, LabelsInTime labels,
                                     const std::stop_token& stop = {});

} // namespace fraudlens
