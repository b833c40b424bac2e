#include "core/features/copies.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/table/distinct.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace fraudlens {
namespace {

using Record = std::vector<const Column*>;

/// The same bits for equal values: 0 and -0, and every NaN.
std::uint64_t bitsOf(double value) {
    return std::bit_cast<std::uint64_t>(value + 0.0) |
           -static_cast<std::uint64_t>(std::isnan(value));
}

std::vector<std::uint32_t> hashRows(const Record& record, std::size_t rows,
                                    const std::stop_token& stop) {
    constexpr std::size_t chunk = 2048;
    std::vector<std::uint32_t> hashes(rows);
    parallelFor((rows + chunk - 1) / chunk, [&](std::size_t index) {
        throwIfStopped(stop);
        const std::size_t first = index * chunk;
        const std::size_t count = std::min(chunk, rows - first);
        std::array<std::uint64_t, chunk> states{};
        const auto absorb = [&](const auto& bitsAt) {
            for (std::size_t row = 0; row < count; ++row) {
                const std::uint64_t mixed = (states[row] ^ bitsAt(first + row)) * goldenStep;
                states[row] = mixed ^ (mixed >> 29U);
            }
        };
        for (const Column* column : record) {
            if (column->isCoded()) {
                absorb([&](std::size_t row) { return column->codes[row]; });
            } else {
                absorb([&](std::size_t row) { return bitsOf(column->numbers[row]); });
            }
        }
        for (std::size_t row = 0; row < count; ++row) {
            hashes[first + row] = static_cast<std::uint32_t>(mixBits(states[row]));
        }
    });
    return hashes;
}

std::vector<Row> firstEqualRows(const Record& record, std::size_t rows,
                                const std::stop_token& stop) {
    constexpr std::size_t lookAhead = 16;
    const std::vector<std::uint32_t> hashes = hashRows(record, rows, stop);
    const auto equal = [&](Row one, Row other) {
        return hashes[one] == hashes[other] &&
               std::ranges::all_of(record, [&](const Column* column) {
                   return column->isCoded()
                              ? column->codes[one] == column->codes[other]
                              : bitsOf(column->numbers[one]) == bitsOf(column->numbers[other]);
               });
    };
    std::vector<Row> slots(std::bit_ceil(2 * rows), missingCode);
    const std::size_t mask = slots.size() - 1;
    std::vector<Row> first(rows);
    forEachRow(rows, stop, [&](Row row) {
        __builtin_prefetch(&slots[hashes[std::min(row + lookAhead, rows - 1)] & mask]);
        std::size_t place = hashes[row] & mask;
        while (slots[place] != missingCode && !equal(slots[place], row)) {
            place = (place + 1) & mask;
        }
        first[row] = slots[place] = std::min(slots[place], row);
    });
    return first;
}

} // namespace

Copies findCopies(const Table& table, const Roles& roles, const LabelledRows& labelled,
                  const std::stop_token& stop) {
    Record record;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        if (column != roles.label && !roles.columns[column].rowId) {
            record.push_back(&table.columns[column]);
        }
    }
    if (record.empty()) {
        return {firstRows(table.rowCount)};
    }
    Copies copies{firstEqualRows(record, table.rowCount, stop)};
    std::vector<std::array<std::uint32_t, 2>> sizes(table.rowCount);
    forEachRow(labelled.rows.size(), stop, [&](Row place) {
        const Row row = labelled.rows[place];
        ++sizes[copies.firstOf[row]][labelled.labels[row]];
    });
    const auto sizeOf = [&](Row first) { return std::size_t{sizes[first][0]} + sizes[first][1]; };
    forEachRow(table.rowCount, stop, [&](Row row) {
        const std::size_t size = sizeOf(row);
        copies.surplus += size > 1 && size <= Copies::most ? size - 1 : 0;
        copies.inPatterns += size > Copies::most ? size : 0;
        copies.conflicting += sizes[row][0] > 0 && sizes[row][1] > 0 ? size : 0;
        if (sizeOf(copies.firstOf[row]) > Copies::most) {
            copies.firstOf[row] = row;
        }
    });
    return copies;
}

} // namespace fraudlens
