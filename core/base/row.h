#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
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

/// Whether there are rows, and each follows the one before it.
[[nodiscard]] inline bool isRange(std::span<const Row> rows) {
    const auto leaps = [](Row row, Row next) { return next != row + 1; };
    return !rows.empty() && std::ranges::adjacent_find(rows, leaps) == rows.end();
}

} // namespace fraudlens
