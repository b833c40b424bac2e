#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace fraudlens {

/// A row's number in its table, from 0, in file order.
using Row = std::uint32_t;

/// 0, 1, … count - 1.
[[nodiscard]] inline std::vector<Row> firstRows(std::size_t count) {
    std::vector<Row> rows(count);
    std::iota(rows.begin(), rows.end(), Row{0});
    return rows;
}

} // namespace fraudlens
