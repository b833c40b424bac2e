#pragma once

#include "core/io/delimited/scan.h"

namespace fraudlens::reading {

/// The place of a column in the file. One that is absent is an InputError that names it.
[[nodiscard]] std::size_t placeOf(const ReadJob& job, std::string_view name);

/// A first plan for each column, from the stated kinds and the file's first rows.
[[nodiscard]] std::vector<ColumnPlan> guessPlans(const ReadJob& job,
                                                 std::span<const ColumnSpec> wanted);

enum class WhenOpen { Guess, Ask };

/// Chooses each column's decimal mark or date order from the cells that allow only one, and gives
/// the options as settled. To ask is to throw AmbiguousFile.
ReadOptions settleConventions(const ReadJob& job, std::span<ColumnPlan> plans,
                              std::span<const CellTally> tallies, WhenOpen whenOpen);

} // namespace fraudlens::reading
