// Evaluates an expression on a table's rows. Work on a text is done once for each distinct value.

#include "core/table/distinct.h"
#include "core/table/expression_functions.h"
#include "core/table/words.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fraudlens {
namespace {

/// NaN is missing.
using RowNumber = std::function<double(Row)>;

struct RowTexts {
    std::function<std::uint32_t(Row)> codeOf; ///< May give `missingCode`.
    std::vector<std::string> levels;          ///< An empty one is missing.
};

/// `%` stands for any text, and `_` for one character.
bool isLike(std::string_view text, std::string_view pattern) {
    const auto next = [&](std::size_t at) {
        ++at;
        while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U) {
            ++at;
        }
        return at;
    };
    std::size_t at = 0;
    std::size_t place = 0;
    std::size_t afterWildcard = 0;
    std::size_t retry = 0;
    while (at < text.size()) {
        const bool more = place < pattern.size();
        if (more && pattern[place] == '%') {
            afterWildcard = ++place;
            retry = at;
        } else if (more && (pattern[place] == '_' || pattern[place] == text[at])) {
            at = pattern[place++] == '_' ? next(at) : at + 1;
        } else if (afterWildcard > 0) {
            place = afterWildcard;
            at = retry = next(retry);
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('%', place) == std::string_view::npos;
}

class Evaluator {
public:
    Evaluator(const FilterScope& scope, const std::stop_token& stop) : scope_(scope), stop_(stop) {}

    [[nodiscard]] RowTest truth(const Expression& node) const {
        using enum Expression::Kind;
        if (node.kind == Compare) {
            return node.arguments[0].type == ValueType::Text ? compareTexts(node)
                                                             : compareNumbers(node);
        }
        if (node.kind == IsMissing) {
            const Expression& term = node.arguments[0];
            return [value = term.type == ValueType::Text
                                ? ofLevels(texts(term), [](const std::string&) { return 0.0; })
                                : number(term)](Row row) { return std::isnan(value(row)); };
        }
        if (node.kind == Like) {
            return levelTest(node.arguments[0], [&](const std::string& level) {
                return isLike(level, node.text) == node.orders.equal;
            });
        }
        if (node.kind == Not) {
            return [test = truth(node.arguments[0])](Row row) { return !test(row); };
        }
        std::vector<RowTest> tests =
            node.kind == Word ? wordTests(node.text) : std::vector<RowTest>();
        for (const Expression& part : node.arguments) {
            tests.push_back(truth(part));
        }
        return [tests = std::move(tests), any = node.kind != And](Row row) {
            return std::ranges::any_of(
                       tests, [&](const RowTest& test) { return test(row) == any; }) == any;
        };
    }

private:
    [[nodiscard]] RowNumber number(const Expression& node, bool byLocalClock = false) const {
        if (node.kind == Expression::Kind::Literal) {
            return [value = node.number](Row) { return value; };
        }
        if (node.kind == Expression::Kind::Column) {
            return [column = columnIn(scope_, node.text), byLocalClock](Row row) {
                return byLocalClock ? column->localTime(row) : column->numbers[row];
            };
        }
        const ExpressionFunction* const function = node.function;
        if (function->numberOfText != nullptr) {
            return ofLevels(texts(node.arguments[0]), function->numberOfText);
        }
        std::vector<RowNumber> arguments;
        arguments.reserve(node.arguments.size());
        for (const Expression& argument : node.arguments) {
            arguments.push_back(number(argument, function->byLocalClock));
        }
        return [function, arguments = std::move(arguments)](Row row) {
            std::array<double, mostArguments> values{};
            std::ranges::transform(arguments, values.begin(),
                                   [row](const RowNumber& argument) { return argument(row); });
            const bool missing =
                std::ranges::any_of(values, [](double value) { return std::isnan(value); });
            const double result = missing ? std::nan("") : function->ofNumbers(values);
            return std::isfinite(result) ? result : std::nan("");
        };
    }

    [[nodiscard]] RowTexts texts(const Expression& node) const {
        if (node.kind == Expression::Kind::Literal) {
            return {[](Row) { return 0U; }, {node.text}};
        }
        if (node.kind == Expression::Kind::Column) {
            return textsOf(*columnIn(scope_, node.text));
        }
        RowTexts own = texts(node.arguments[0]);
        const auto count = static_cast<std::size_t>(
            node.arguments.size() > 1 ? std::min(node.arguments[1].number, 1e9) : 0);
        forEachRow(own.levels.size(), stop_, [&](Row level) {
            own.levels[level] = node.function->textOfText(own.levels[level], count);
        });
        return own;
    }

    [[nodiscard]] RowTexts textsOf(const Column& column) const {
        if (column.isCoded()) {
            return {[&column](Row row) { return column.codes[row]; }, column.levels};
        }
        const auto codes = std::make_shared<std::vector<std::uint32_t>>();
        RowTexts own{[codes](Row row) { return (*codes)[row]; }};
        for (const DistinctValue& value : distinctValues(column, missingCode, stop_, codes.get())) {
            own.levels.push_back(column.text(value.firstRow));
        }
        return own;
    }

    template <class ValueOf>
    [[nodiscard]] RowNumber ofLevels(RowTexts own, const ValueOf& valueOf) const {
        std::vector<double> values(own.levels.size());
        forEachRow(values.size(), stop_, [&](Row level) {
            values[level] = own.levels[level].empty() ? std::nan("") : valueOf(own.levels[level]);
        });
        return [codeOf = std::move(own.codeOf), values = std::move(values)](Row row) {
            const std::uint32_t code = codeOf(row);
            return code == missingCode ? std::nan("") : values[code];
        };
    }

    /// `passes` is given each value in lower case.
    template <class Test>
    [[nodiscard]] RowTest levelTest(const Expression& term, const Test& passes) const {
        return [passed = ofLevels(texts(term), [&](const std::string& level) {
                    return passes(lowerCase(level)) ? 1.0 : 0.0;
                })](Row row) { return passed(row) == 1; };
    }

    /// `width` is how much further the right side reaches.
    [[nodiscard]] static RowTest compare(RowNumber left, PassingOrders orders, RowNumber right,
                                         double width = 0) {
        return [left = std::move(left), orders, right = std::move(right), width](Row row) {
            const double own = left(row);
            const double other = right(row);
            return !std::isnan(own) && !std::isnan(other) &&
                   orders.accepts(own < other           ? -1
                                  : own > other + width ? 1
                                                        : 0);
        };
    }

    [[nodiscard]] RowTest compareNumbers(const Expression& node) const {
        const Expression& right = node.arguments[1];
        return compare(number(node.arguments[0]), node.orders, number(right),
                       right.upTo - right.number);
    }

    [[nodiscard]] RowTest compareTexts(const Expression& node) const {
        if (const Expression& right = node.arguments[1]; right.kind == Expression::Kind::Literal) {
            return levelTest(node.arguments[0],
                             [&, lower = lowerCase(right.text)](const std::string& level) {
                                 return node.orders.accepts(level.compare(lower));
                             });
        }
        // By their ranks among the values of both.
        std::array sides{texts(node.arguments[0]), texts(node.arguments[1])};
        std::vector<std::string> sorted;
        for (const RowTexts& side : sides) {
            std::ranges::transform(side.levels, std::back_inserter(sorted),
                                   [](const std::string& level) { return lowerCase(level); });
        }
        std::ranges::sort(sorted);
        const auto rankOf = [&](const std::string& level) {
            return static_cast<double>(std::ranges::lower_bound(sorted, lowerCase(level)) -
                                       sorted.begin());
        };
        return compare(ofLevels(std::move(sides[0]), rankOf), node.orders,
                       ofLevels(std::move(sides[1]), rankOf));
    }

    [[nodiscard]] std::vector<RowTest> wordTests(const std::string& word) const {
        std::vector<RowTest> tests;
        const std::string lower = lowerCase(word);
        for (const Column& column : scope_.table.columns) {
            const Expression term{
                .kind = Expression::Kind::Column, .type = typeOf(column), .text = column.name};
            if (column.isCoded()) {
                tests.push_back(levelTest(term, [&](const std::string& level) {
                    return level.find(lower) != std::string::npos;
                }));
            } else if (const Expression value = typedLiteral(scope_.table, term.type, word);
                       !std::isnan(value.number)) {
                tests.push_back(
                    compareNumbers({.arguments = {term, value}, .orders = {.equal = true}}));
            }
        }
        return tests;
    }

    const FilterScope& scope_;
    const std::stop_token& stop_;
};

} // namespace

RowTest testOf(const FilterScope& scope, const Expression& condition, const std::stop_token& stop) {
    return Evaluator(scope, stop).truth(condition);
}

} // namespace fraudlens
