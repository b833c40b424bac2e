#include "core/table/row_filter.h"

#include "core/table/cell_values.h"
#include "core/table/distinct.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {
namespace {

/// Which of less, equal and greater pass.
struct Comparison {
    bool less = false;
    bool equal = false;
    bool greater = false;

    [[nodiscard]] bool accepts(int order) const {
        return order < 0 ? less : order > 0 ? greater : equal;
    }
};

std::string_view unquoted(std::string_view text) {
    text = trimmed(text);
    const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
    return quoted ? text.substr(1, text.size() - 2) : text;
}

/// The values that a typed number or date stands for: a date with no time is its whole day.
struct TypedSpan {
    double from = reading::noValue;
    double to = reading::noValue;
};

TypedSpan readTyped(const Table& table, const Column& column, std::string_view text) {
    const bool number = column.kind == ColumnKind::Number;
    const auto readings = number ? reading::readNumber(text) : reading::readDateTime(text);
    // Numbers are shown with a point, whatever the file has.
    const bool second =
        std::isnan(readings.first) || (!number && !std::isnan(readings.second) &&
                                       table.resolved.dateOrder == DateOrder::MonthFirst);
    const double value = second ? readings.second : readings.first;
    const bool wholeDay = !number && text.find(':') == std::string_view::npos;
    return {value, wholeDay ? std::nextafter(value + 86400, value) : value};
}

template <class Test>
RowTest levelTest(const Column& column, const std::stop_token& stop, const Test& passes) {
    std::vector<bool> passing(column.levels.size());
    forEachRow(passing.size(), stop,
               [&](Row level) { passing[level] = passes(lowerCase(column.levels[level])); });
    return [&column, passing = std::move(passing)](Row row) {
        return column.codes[row] != missingCode && passing[column.codes[row]];
    };
}

RowTest valueTest(const Column& column, Comparison comparison, TypedSpan typed) {
    return [&column, comparison, typed](Row row) {
        const double value = column.numbers[row];
        return !std::isnan(value) && comparison.accepts(value < typed.from ? -1
                                                        : value > typed.to ? 1
                                                                           : 0);
    };
}

RowTest comparisonTest(const Table& table, const Column& column, Comparison comparison,
                       std::string_view value, const std::stop_token& stop) {
    if (value.empty()) {
        if (comparison.less != comparison.greater) {
            throw InputError(fmt::format("Give a value to compare {} with.", column.name));
        }
        return [&column, comparison](Row row) { return column.isMissing(row) == comparison.equal; };
    }
    if (column.isCoded()) {
        return levelTest(column, stop, [&, lower = lowerCase(value)](const std::string& level) {
            return comparison.accepts(level.compare(lower));
        });
    }
    const TypedSpan typed = readTyped(table, column, value);
    if (std::isnan(typed.from)) {
        throw InputError(fmt::format("{} holds {}, and \"{}\" is none.", column.name,
                                     column.kind == ColumnKind::Number ? "numbers" : "dates",
                                     value));
    }
    return valueTest(column, comparison, typed);
}

RowTest wordTest(const Table& table, std::string_view word, const std::stop_token& stop) {
    std::vector<RowTest> tests;
    for (const Column& column : table.columns) {
        if (column.isCoded()) {
            tests.push_back(levelTest(column, stop, [lower = lowerCase(word)](const auto& level) {
                return level.find(lower) != std::string::npos;
            }));
        } else if (const TypedSpan typed = readTyped(table, column, word);
                   !std::isnan(typed.from)) {
            tests.push_back(valueTest(column, {.equal = true}, typed));
        }
    }
    return [tests = std::move(tests)](Row row) {
        return std::ranges::any_of(tests, [row](const RowTest& passes) { return passes(row); });
    };
}

RowTest conditionTest(const Table& table, std::string_view condition, const std::stop_token& stop) {
    constexpr std::string_view signs = "<>=!";
    // A name may hold a sign itself, so each sign is tried as the operator.
    for (std::size_t at = condition.find_first_of(signs); at != std::string_view::npos;
         at = condition.find_first_of(signs, at + 1)) {
        const std::optional<std::size_t> column = table.find(unquoted(condition.substr(0, at)));
        const std::string_view pair = condition.substr(at, 2);
        const std::string_view sign = isOneOf(pair, "<= >= != == <>") ? pair : pair.substr(0, 1);
        if (column && sign != "!") {
            const Comparison comparison{isOneOf(sign, "< <= != <>"), isOneOf(sign, "= == <= >="),
                                        isOneOf(sign, "> >= != <>")};
            return comparisonTest(table, table.columns[*column], comparison,
                                  unquoted(condition.substr(at + sign.size())), stop);
        }
    }
    const std::size_t at = condition.find_first_of("<>=");
    if (at != std::string_view::npos && at > 1 && unquoted(condition) == condition) {
        const std::string_view name = condition.substr(0, condition[at - 1] == '!' ? at - 1 : at);
        throw InputError(fmt::format("There is no column \"{}\".", unquoted(name)));
    }
    return wordTest(table, unquoted(condition), stop);
}

} // namespace

std::vector<RowTest> parseFilter(const Table& table, std::string_view filter,
                                 const std::stop_token& stop) {
    constexpr std::string_view joint = " and ";
    const std::string lower = lowerCase(filter);
    std::vector<RowTest> tests;
    std::size_t begin = 0;
    bool quoted = false;
    for (std::size_t at = 0; at <= filter.size(); ++at) {
        quoted = quoted != (lower[at] == '"');
        if (at == filter.size() ||
            (!quoted && at >= begin && lower.compare(at, joint.size(), joint) == 0)) {
            const std::string_view condition = trimmed(filter.substr(begin, at - begin));
            if (!condition.empty()) {
                tests.push_back(conditionTest(table, condition, stop));
            }
            begin = at + joint.size();
        }
    }
    return tests;
}

} // namespace fraudlens
