#pragma once

#include "core/base/row_set.h"

namespace fraudlens {

/// Rows in groups: those of each group together, ascending.
struct Grouping {
    std::vector<Row> rows;
    std::vector<std::uint32_t> starts{0}; ///< One more than there are groups.

    [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
    [[nodiscard]] std::span<const Row> operator[](std::size_t group) const {
        return std::span(rows).subspan(starts[group], starts[group + 1] - starts[group]);
    }
};

/// `codes` has one for each row of the table. A code that none of the rows has makes no group.
[[nodiscard]] Grouping groupByCodes(const RowSet& rows, std::span<const std::uint32_t> codes,
                                    std::size_t codeCount);

} // namespace fraudlens
