#include "core/table/row_filter.h"

#include "core/table/cell_values.h"
#include "core/table/distinct.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

/// Which of less, equal and greater pass.
struct PassingOrders {
    bool less = false;
    bool equal = false;
    bool greater = false;

    [[nodiscard]] bool accepts(int order) const {
        return order < 0 ? less : order > 0 ? greater : equal;
    }
};

std::string_view unquoted(std::string_view text) {
    text = trimmed(text);
    const bool quoted = text.size() >= 2 && (text.front() == '"' || text.front() == '\'') &&
                        text.back() == text.front();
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

RowTest valueTest(const Column& column, PassingOrders comparison, TypedSpan typed) {
    return [&column, comparison, typed](Row row) {
        const double value = column.numbers[row];
        return !std::isnan(value) && comparison.accepts(value < typed.from ? -1
                                                        : value > typed.to ? 1
                                                                           : 0);
    };
}

RowTest comparisonTest(const Table& table, const Column& column, PassingOrders comparison,
                       std::string_view value, const std::stop_token& stop) {
    if (value.empty()) {
        if (comparison.less != comparison.greater) {
            throw InputError(fmt::format("Give a value to compare {} with.", column.name));
        }
        return [&column, comparison](Row row) { return column.isMissing(row) == comparison.equal; };
    }
    const double number = reading::readNumber(value).first;
    if (column.isCoded() && comparison.less != comparison.greater && !std::isnan(number)) {
        const auto numberIn = [](const std::string& level) {
            return reading::readNumber(level).first;
        };
        if (std::ranges::all_of(
                column.levels, [](double one) { return std::isnan(one); }, numberIn)) {
            throw InputError(fmt::format("{} holds words, which cannot be compared with a number.",
                                         column.name));
        }
        return levelTest(column, stop, [&](const std::string& level) {
            const double own = numberIn(level);
            return !std::isnan(own) && comparison.accepts(own < number ? -1 : own > number ? 1 : 0);
        });
    }
    if (column.isCoded()) {
        return levelTest(column, stop, [&, lower = lowerCase(value)](const std::string& level) {
            return comparison.accepts(level.compare(lower));
        });
    }
    const TypedSpan typed = readTyped(table, column, value);
    if (std::isnan(typed.from)) {
        throw InputError(fmt::format("{} holds {}, and \"{}\" is not one.", column.name,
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

RowTest conditionTest(const FilterScope& scope, std::string_view condition,
                      const std::stop_token& stop) {
    constexpr std::string_view signs = "<>=!";
    // A name may hold a sign itself, so each sign is tried as the operator.
    for (std::size_t at = condition.find_first_of(signs); at != std::string_view::npos;
         at = condition.find_first_of(signs, at + 1)) {
        const std::string_view name = unquoted(condition.substr(0, at));
        const Table& table =
            scope.derived != nullptr && scope.derived->find(name) ? *scope.derived : scope.table;
        const std::optional<std::size_t> column = table.find(name);
        const std::string_view pair = condition.substr(at, 2);
        const std::string_view sign = isOneOf(pair, "<= >= != == <>") ? pair : pair.substr(0, 1);
        if (column && sign != "!") {
            if (const auto barred = scope.barred.find(table.columns[*column].name);
                barred != scope.barred.end()) {
                throw InputError(barred->first + " " + barred->second);
            }
            const PassingOrders comparison{isOneOf(sign, "< <= != <>"), isOneOf(sign, "= == <= >="),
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
    if (!scope.words) {
        throw InputError("Write a column, a comparison and a value.");
    }
    return wordTest(scope.table, unquoted(condition), stop);
}

class FilterParser {
public:
    FilterParser(const FilterScope& scope, std::string_view filter, const std::stop_token& stop)
        : scope_(scope), filter_(filter), stop_(stop) {}

    [[nodiscard]] RowTest parse(std::string_view text, int depth) const {
        constexpr int deepest = 100;
        text = trimmed(text);
        if (text.empty() || depth > deepest) {
            fail(text, text.empty() ? "A condition is missing." : "The brackets nest too deeply.");
        }
        for (const std::string_view joint : {"or", "and"}) {
            std::vector<RowTest> tests;
            const std::vector<std::string_view> parts = split(text, joint);
            for (std::size_t part = 0; parts.size() > 1 && part < parts.size(); ++part) {
                tests.push_back(parse(parts[part], depth + 1));
            }
            if (!tests.empty()) {
                return [tests = std::move(tests), any = joint == "or"](Row row) {
                    return std::ranges::any_of(
                               tests, [&](const RowTest& test) { return test(row) == any; }) == any;
                };
            }
        }
        if (const std::string start = lowerCase(text.substr(0, 4));
            start == "not " || start == "not(") {
            return [test = parse(text.substr(3), depth + 1)](Row row) { return !test(row); };
        }
        if (text.front() == '(' && text.back() == ')') {
            return parse(text.substr(1, text.size() - 2), depth + 1);
        }
        try {
            return conditionTest(scope_, text, stop_);
        } catch (const InputError& error) {
            fail(text, error.what());
        }
    }

private:
    [[noreturn]] void fail(std::string_view place, const std::string& cause) const {
        const auto start = static_cast<std::size_t>(place.data() - filter_.data());
        throw FilterError(start == 0 ? cause : fmt::format("At character {}: {}", start + 1, cause),
                          start, place.size());
    }

    /// At each `joint` that stands as a word outside quotes and brackets.
    [[nodiscard]] std::vector<std::string_view> split(std::string_view text,
                                                      std::string_view joint) const {
        std::vector<std::string_view> parts;
        std::vector<std::size_t> open;
        std::size_t begin = 0;
        const auto isOf = [&](std::size_t at, std::string_view letters) {
            return letters.find(text[at]) != std::string_view::npos;
        };
        for (std::size_t at = 0; at < text.size(); ++at) {
            const std::size_t after = at + joint.size();
            // An apostrophe inside a word opens no quote.
            const bool quote =
                text[at] == '"' || (text[at] == '\'' && (at == 0 || isOf(at - 1, " =(<>")));
            if (quote && text.find(text[at], at + 1) != std::string_view::npos) {
                at = text.find(text[at], at + 1);
            } else if (text[at] == '(') {
                open.push_back(at);
            } else if (text[at] == ')') {
                open.empty() ? fail(text.substr(at, 1), "This bracket closes nothing.")
                             : open.pop_back();
            } else if (open.empty() && at > 0 && isOf(at - 1, " )") &&
                       lowerCase(text.substr(at, joint.size())) == joint &&
                       (after == text.size() ? !trimmed(text.substr(0, at)).ends_with('=')
                                             : isOf(after, " ("))) {
                parts.push_back(text.substr(begin, at - begin));
                begin = after;
            }
        }
        if (!open.empty()) {
            fail(text.substr(open.back(), 1), "This bracket is never closed.");
        }
        parts.push_back(text.substr(begin));
        return parts;
    }

    const FilterScope& scope_;
    std::string_view filter_;
    const std::stop_token& stop_;
};

} // namespace

RowTest parseFilter(const FilterScope& scope, std::string_view filter,
                    const std::stop_token& stop) {
    if (scope.words && trimmed(filter).empty()) {
        return [](Row) { return true; };
    }
    return FilterParser(scope, filter, stop).parse(filter, 0);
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
