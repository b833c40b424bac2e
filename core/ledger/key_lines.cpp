#include "core/ledger/key_lines.h"

#include "core/table/distinct.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {

KeyLines::KeyLines(const Column& key, std::span<const double> times, const std::stop_token& stop) {
    std::vector<std::uint32_t> codes;
    const std::vector<DistinctValue> values = distinctValues(key, missingCode, stop, &codes);
    std::vector<std::size_t> next(values.size());
    for (std::size_t value = 0; value < values.size(); ++value) {
        if (values[value].count > 1) {
            next[value] = starts_.back();
            starts_.push_back(starts_.back() + values[value].count);
        }
    }
    lines_.resize(starts_.back());
    for (Row line = 0; line < codes.size(); ++line) {
        if (codes[line] != missingCode && values[codes[line]].count > 1) {
            lines_[next[codes[line]]++] = line;
        }
    }
    const auto orderOf = [&](Row line) {
        return std::pair(
            std::isnan(times[line]) ? std::numeric_limits<double>::infinity() : times[line], line);
    };
    for (std::size_t place = 0; place < size() && !times.empty(); ++place) {
        std::ranges::sort(
            std::span(lines_).subspan(starts_[place], starts_[place + 1] - starts_[place]), {},
            orderOf);
    }
}

bool cellsAgree(const Column& column, Row one, Row other) {
    if (column.isMissing(one) || column.isMissing(other)) {
        return true;
    }
    return column.isCoded() ? column.codes[one] == column.codes[other]
                            : column.numbers[one] == column.numbers[other];
}

} // namespace fraudlens
