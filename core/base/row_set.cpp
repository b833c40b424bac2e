#include "core/base/row_set.h"

#include <algorithm>
#include <functional>

namespace fraudlens {

RowSet::RowSet(std::size_t tableRows, std::span<const Row> rows) : RowSet(tableRows) {
    for (const Row row : rows) {
        add(row);
    }
}

std::size_t RowSet::count() const {
    std::size_t total = 0;
    for (const std::uint64_t word : words_) {
        total += std::popcount(word);
    }
    return total;
}

RowSet& RowSet::operator&=(const RowSet& other) {
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_and());
    return *this;
}

RowSet& RowSet::operator|=(const RowSet& other) {
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_or());
    return *this;
}

RowSet RowSet::operator~() const {
    RowSet rest(tableRows_);
    std::ranges::transform(words_, rest.words_.begin(), std::bit_not());
    if (const std::size_t inLastWord = tableRows_ % rowsPerWord; inLastWord > 0) {
        rest.words_.back() &= (std::uint64_t{1} << inLastWord) - 1;
    }
    return rest;
}

std::vector<Row> RowSet::rows() const {
    std::vector<Row> listed(count());
    Row* next = listed.data();
    forEach([&](Row row) { *next++ = row; });
    return listed;
}

} // namespace fraudlens
