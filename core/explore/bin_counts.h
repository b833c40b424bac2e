#pragma once

#include "core/base/row_set.h"
#include "core/table/summary.h"

#include <array>
#include <stop_token>

namespace fraudlens {

/// A table's rows by their class. Without a label, every row is labelled and none is positive.
struct RowClasses {
    RowSet labelled;
    RowSet positives;

    RowClasses() = default;
    explicit RowClasses(const LabelledRows& data);
    [[nodiscard]] RowSet negatives() const { return labelled & ~positives; }
};

/// How many labelled rows each bin holds, and how many of those are positives.
struct BinCounts {
    using PerBin = std::array<std::uint32_t, 256>;
    PerBin rows{};
    PerBin positives{};

    bool operator==(const BinCounts&) const = default;
};

/// The counts of several columns among some rows.
struct Tally {
    RowSet rows;
    std::vector<BinCounts> counts;
};

/// Starts from whichever known tally of these columns is nearest, or from nothing, and counts only
/// the rows that enter and leave.
[[nodiscard]] Tally countBins(std::span<const RowBins* const> columns, const RowClasses& classes,
                              RowSet rows, std::span<const Tally* const> known = {},
                              const std::stop_token& stop = {});

} // namespace fraudlens
