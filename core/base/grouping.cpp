#include "core/base/grouping.h"

#include <utility>

namespace fraudlens {

Grouping groupByCodes(const RowSet& rows, std::span<const std::uint32_t> codes,
                      std::size_t codeCount) {
    std::vector<std::uint32_t> next(codeCount);
    rows.forEach([&](Row row) { ++next[codes[row]]; });
    Grouping grouping;
    for (std::uint32_t& place : next) {
        if (const std::uint32_t size = std::exchange(place, grouping.starts.back()); size > 0) {
            grouping.starts.push_back(place + size);
        }
    }
    grouping.rows.resize(grouping.starts.back());
    rows.forEach([&](Row row) { grouping.rows[next[codes[row]]++] = row; });
    return grouping;
}

} // namespace fraudlens
