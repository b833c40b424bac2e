#include "core/table/row_query.h"

#include "core/base/sorting.h"
#include "core/table/distinct.h"
#include "core/table/words.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace fraudlens {
namespace {

/// Alphabetical, whatever the letter case.
std::vector<std::uint32_t> rankLevels(const Column& column, const std::stop_token& stop) {
    std::vector<std::uint32_t> order(column.levels.size());
    std::iota(order.begin(), order.end(), 0U);
    const auto lower = [](char letter) { return static_cast<unsigned char>(lowerCase(letter)); };
    std::ranges::sort(order, [&](std::uint32_t one, std::uint32_t other) {
        throwIfStopped(stop);
        const std::string& left = column.levels[one];
        const std::string& right = column.levels[other];
        return std::ranges::equal(left, right, {}, lower, lower)
                   ? left < right
                   : std::ranges::lexicographical_compare(left, right, {}, lower, lower);
    });
    std::vector<std::uint32_t> ranks(order.size());
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
        ranks[order[rank]] = rank;
    }
    return ranks;
}

/// A radix sort: stable, quick on millions, and easy to stop.
void sortByKeys(std::vector<Row>& rows, std::vector<std::uint64_t> keys,
                const std::stop_token& stop) {
    constexpr unsigned digitBits = 11;
    constexpr std::size_t digits = std::size_t{1} << digitBits;
    std::vector<Row> movedRows(rows.size());
    std::vector<std::uint64_t> movedKeys(rows.size());
    for (unsigned shift = 0; shift < 64; shift += digitBits) {
        const auto digitOf = [&](Row index) { return (keys[index] >> shift) % digits; };
        std::array<std::size_t, digits> starts{};
        forEachRow(rows.size(), stop, [&](Row index) { ++starts[digitOf(index)]; });
        if (std::ranges::max(starts) == rows.size()) {
            continue;
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
        forEachRow(rows.size(), stop, [&](Row index) {
            const std::size_t place = starts[digitOf(index)]++;
            movedRows[place] = rows[index];
            movedKeys[place] = keys[index];
        });
        rows.swap(movedRows);
        keys.swap(movedKeys);
    }
}

void sortRows(std::vector<Row>& rows, const Column& column, bool descending,
              const std::stop_token& stop) {
    const auto isMissing = [&](Row row) { return column.isMissing(row); };
    std::vector<Row> last;
    std::ranges::copy_if(rows, std::back_inserter(last), isMissing);
    std::erase_if(rows, isMissing);
    const std::vector<std::uint32_t> ranks = rankLevels(column, stop);
    std::vector<std::uint64_t> keys(rows.size());
    forEachRow(rows.size(), stop, [&](Row index) {
        const std::uint64_t key = column.isCoded() ? ranks[column.codes[rows[index]]]
                                                   : sortKeyOf(column.numbers[rows[index]]);
        keys[index] = descending ? ~key : key;
    });
    sortByKeys(rows, std::move(keys), stop);
    rows.insert(rows.end(), last.begin(), last.end());
}

} // namespace

std::vector<Row> queryRows(const Table& table, const RowQuery& query, std::stop_token stop) {
    std::vector<Row> rows = query.among.value_or(std::vector<Row>());
    if (!query.among) {
        rows.resize(table.rowCount);
        std::iota(rows.begin(), rows.end(), Row{0});
    }
    if (!query.filter.empty()) {
        const RowSet passing = rowsWhere(query.scope != nullptr ? *query.scope : FilterScope{table},
                                         query.filter, stop);
        std::erase_if(rows, [&](Row row) { return !passing.contains(row); });
    }
    if (query.sortColumn) {
        sortRows(rows, table.columns.at(*query.sortColumn), query.descending, stop);
    }
    return rows;
}

} // namespace fraudlens
