#pragma once

#include "core/base/error.h"
#include "core/table/table.h"

#include <bit>

namespace fraudlens {

/// Calls `body` for each index, and looks for a stop request often enough to answer it promptly.
template <class Body>
void forEachRow(std::size_t count, const std::stop_token& stop, const Body& body) {
    constexpr std::size_t stride = 1 << 16;
    for (std::size_t begin = 0; begin < count; begin += stride) {
        throwIfStopped(stop);
        for (std::size_t row = begin, end = std::min(count, begin + stride); row < end; ++row) {
            body(static_cast<Row>(row));
        }
    }
}

/// Those of `rows` that have a time, in its order; of one instant, in their own.
[[nodiscard]] std::vector<Row> rowsByTime(std::span<const Row> rows, std::span<const double> times);

struct DistinctValue {
    Row firstRow = 0;
    std::uint32_t count = 0;
};

/// A column's values in order of first appearance. The search ends at the first value past `most`,
/// and the counts are then incomplete. `codes` receives each row's place in the result, or
/// `missingCode`.
[[nodiscard]] std::vector<DistinctValue>
distinctValues(const Column& column, std::size_t most, const std::stop_token& stop = {},
               std::vector<std::uint32_t>* codes = nullptr);

} // namespace fraudlens
