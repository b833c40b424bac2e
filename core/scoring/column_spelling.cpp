#include "core/scoring/column_spelling.h"

#include "core/table/words.h"

#include <algorithm>

namespace fraudlens {

std::string withoutPadding(std::string_view digits) {
    const bool negative = digits.starts_with('-');
    digits.remove_prefix(negative || digits.starts_with('+') ? 1 : 0);
    const std::size_t point = std::min(digits.find('.'), digits.size());
    const std::string_view whole = digits.substr(0, point);
    std::string_view fraction = digits.substr(std::min(point + 1, digits.size()));
    if (whole.empty() || !std::ranges::all_of(whole, isDigit) ||
        !std::ranges::all_of(fraction, isDigit)) {
        return {};
    }
    fraction = fraction.substr(0, fraction.find_last_not_of('0') + 1);
    return (negative ? "-" : "") + std::string(wholeNumberText(whole)) +
           (fraction.empty() ? "" : "." + std::string(fraction));
}

ColumnSpelling spellingOf(const Column& column) {
    ColumnSpelling spelling{column.secondReading};
    for (const StrayCell& stray : column.strays) {
        if (std::ranges::count(spelling.strays, stray.text) == 0) {
            spelling.strays.push_back(stray.text);
        }
    }
    if (column.kind != ColumnKind::Category) {
        return spelling;
    }
    for (const std::string& level : column.levels) {
        const std::string plain = withoutPadding(level);
        if (plain.empty()) {
            // One word keeps an engine from typing the column.
            spelling.paddedCodes.clear();
            break;
        }
        if (plain != level) {
            spelling.paddedCodes.push_back(level);
        }
    }
    return spelling;
}

} // namespace fraudlens
