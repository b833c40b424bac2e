#include "core/table/row_filter.h"

#include "core/table/cell_values.h"
#include "core/table/expression_syntax.h"
#include "core/table/expression_values.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <unordered_map>

namespace fraudlens {
namespace {

/// Whether an `and` after it would be read as anything but the start of the next condition.
bool needsBrackets(std::string_view part) {
    const std::string followed = std::string(part) + " and x";
    return splitAtJoint(followed, "or").size() > 1 ||
           trimmed(splitAtJoint(followed, "and").back()) != "x";
}

/// Words parted by single spaces, none of them the language's own.
bool isPlainText(std::string_view text, std::string_view otherLetters) {
    constexpr std::size_t longest = 100;
    if (text.empty() || text.size() > longest || trimmed(text) != text) {
        return false;
    }
    return std::ranges::all_of(text | std::views::split(' '), [&](const auto letters) {
        const std::string_view word(letters.begin(), letters.end());
        return !word.empty() && !isOneOf(word, keyWords) &&
               std::ranges::all_of(word, [&](char letter) {
                   return continuesName(letter) || otherLetters.find(letter) != std::string::npos;
               });
    });
}

} // namespace

RowSet rowsWhere(const FilterScope& scope, std::string_view condition,
                 const std::stop_token& stop) {
    if (trimmed(condition).empty()) {
        return RowSet::all(scope.table.rowCount);
    }
    return rowsWhere(scope, parseCondition(scope, condition), stop);
}

Column valuesOf(const FilterScope& scope, std::string_view term, const std::stop_token& stop) {
    Column values = valuesOf(scope, parseValue(scope, term), stop);
    values.name = trimmed(term);
    return values;
}

std::vector<std::string> conjunctsOf(std::string_view condition) {
    condition = trimmed(condition);
    if (splitAtJoint(condition, "or").size() > 1) {
        return {std::string(condition)};
    }
    std::vector<std::string> parts;
    for (std::string_view part : splitAtJoint(condition, "and")) {
        part = trimmed(part);
        if (isBracketed(part) && needsBrackets(part.substr(1, part.size() - 2))) {
            part = trimmed(part.substr(1, part.size() - 2));
        }
        if (!part.empty()) {
            parts.emplace_back(part);
        }
    }
    return parts;
}

std::string joinedByAnd(std::span<const std::string> parts) {
    std::vector<std::string> filled;
    for (const std::string& part : parts) {
        if (!trimmed(part).empty()) {
            filled.emplace_back(trimmed(part));
        }
    }
    for (std::string& part : filled) {
        if (filled.size() > 1 && needsBrackets(part)) {
            part = fmt::format("({})", part);
        }
    }
    return fmt::to_string(fmt::join(filled, " and "));
}

std::string nameInCondition(std::string_view columnName) {
    const bool plain = isPlainText(columnName, ".") && !isDigit(columnName.front()) &&
                       !reading::readNumber(columnName).any();
    return plain ? std::string(columnName) : inQuotes(columnName, '`');
}

std::string valueInCondition(std::string_view text) {
    return isPlainText(text, ".-@:/") ? std::string(text) : inQuotes(text, '"');
}

std::vector<std::string> levelsInCondition(std::span<const std::string> levels,
                                           std::span<const std::uint32_t> codes) {
    std::unordered_map<std::string_view, int, CaselessHash, CaselessEqual> spellings;
    for (const std::uint32_t code : codes) {
        spellings.try_emplace(levels[code]);
    }
    for (const std::string& level : levels) {
        if (const auto found = spellings.find(level); found != spellings.end()) {
            ++found->second;
        }
    }
    std::vector<std::string> values;
    values.reserve(codes.size());
    for (const std::uint32_t code : codes) {
        values.push_back(spellings[levels[code]] > 1 ? exactValue(levels[code])
                                                     : valueInCondition(levels[code]));
    }
    return values;
}

std::string exampleCondition(const Table& table) {
    const Column& column = *std::ranges::max_element(table.columns, {}, [](const Column& one) {
        const bool number = one.kind == ColumnKind::Number;
        return std::pair(
            number && NameWords(one.name).has(hint::amount, hint::price, hint::valueOrSum), number);
    });
    const std::string name = shortened(column.name, 30);
    return name + (column.kind == ColumnKind::Number ? " > " : " = ") +
           (column.isMissing(0) ? "1" : shortened(column.text(0), 20));
}

} // namespace fraudlens
