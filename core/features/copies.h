#pragma once

#include "core/roles/roles.h"
#include "core/table/summary.h"

#include <stop_token>

namespace fraudlens {

/// Duplicates: the rows that are equal in every column of the file, the label and row ids aside.
struct Copies {
    /// A larger set of equal rows is a common pattern, not copies of one record.
    static constexpr std::size_t most = 20;

    /// For each row, the first copy of its record, which is mostly the row itself.
    std::vector<Row> firstOf;
    std::size_t surplus = 0;
    std::size_t inPatterns = 0;
    std::size_t conflicting = 0; ///< Rows that equal one of the other class.
};

[[nodiscard]] Copies findCopies(const Table& table, const Roles& roles,
                                const LabelledRows& labelled, const std::stop_token& stop);

} // namespace fraudlens
