#include "core/table/expression_comparisons.h"

#include "core/table/cell_values.h"
#include "core/table/expression_functions.h"
#include "core/table/expression_lists.h"
#include "core/table/expression_syntax.h"
#include "core/table/expression_terms.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace comparing {
namespace {

using Kind = Expression::Kind;
constexpr std::size_t nowhere = std::string_view::npos;

bool isQuoted(std::string_view text) {
    return text.size() >= 2 && (text.front() == '"' || text.front() == '\'') &&
           text.back() == text.front();
}

std::string unquoted(std::string_view text) {
    text = trimmed(text);
    return isQuoted(text) ? outOfQuotes(text) : std::string(text);
}

/// A name that is all of the text, bare or in quotes.
std::optional<Expression> wholeName(const FilterScope& scope, std::string_view text) {
    constexpr std::size_t longest = 1000;
    if (text.size() > longest || trimmed(text).starts_with('`')) {
        return std::nullopt;
    }
    return namedTerm(scope, unquoted(text));
}

Expression joined(Kind kind, std::vector<Expression> parts) {
    return {.kind = kind, .arguments = std::move(parts)};
}

bool holds(const FilterScope& scope, const Expression& term, std::string_view text) {
    return term.kind == Kind::Column &&
           std::ranges::any_of(columnIn(scope, term.text)->levels, [&](const std::string& level) {
               return CaselessEqual()(level, text);
           });
}

Expression besideText(const FilterScope& scope, const Expression& left, PassingOrders orders,
                      std::string_view typed) {
    std::string value = unquoted(typed);
    if (orders.isOrdering() && !std::isnan(reading::readNumber(value).first)) {
        return typedLiteral(scope.table, ValueType::Number, value);
    }
    const std::size_t bracket = typed.ends_with(')') ? typed.find('(') : nowhere;
    const std::string_view called = bracket == nowhere ? "" : typed.substr(0, bracket);
    if (called == "exact" && !orders.isOrdering()) {
        return {.type = ValueType::Text,
                .text = unquoted(typed.substr(bracket + 1, typed.size() - bracket - 2)),
                .exact = true};
    }
    const bool mayBeTerm = !isQuoted(typed) && (isName(scope, typed) || typed.starts_with('`') ||
                                                findFunction(called) != nullptr);
    if (mayBeTerm && !holds(scope, left, typed)) {
        std::optional<Expression> named = wholeName(scope, typed);
        return named ? std::move(*named) : parseTerm(scope, typed, TermSide::Right);
    }
    return {.type = ValueType::Text, .text = std::move(value)};
}

Expression besideValue(const FilterScope& scope, const Expression& left, std::string_view typed) {
    const std::string value = unquoted(typed);
    if (Expression literal = typedLiteral(scope.table, left.type, value);
        !std::isnan(literal.number)) {
        return literal;
    }
    try {
        if (!isQuoted(typed)) {
            std::optional<Expression> named = wholeName(scope, typed);
            return named ? std::move(*named) : parseTerm(scope, typed, TermSide::Right);
        }
    } catch (const UnknownName&) {
        if (typed.find_first_of("+*/(`") != nowhere) {
            throw;
        }
    }
    throw InputError(fmt::format("{} holds {}, and \"{}\" is not one.",
                                 left.kind == Kind::Column ? left.text : "The left side",
                                 left.type == ValueType::Number ? "numbers" : "dates", value));
}

Expression comparison(const FilterScope& scope, Expression left, PassingOrders orders,
                      std::string_view typed) {
    typed = trimmed(typed);
    if (unquoted(typed).empty()) {
        if (orders.isOrdering()) {
            throw InputError(fmt::format("Give a value to compare {} with.",
                                         left.kind == Kind::Column ? left.text : "it"));
        }
        const Expression missing = joined(Kind::IsMissing, {std::move(left)});
        return orders.equal ? missing : joined(Kind::Not, {missing});
    }
    Expression right = left.type == ValueType::Text ? besideText(scope, left, orders, typed)
                                                    : besideValue(scope, left, typed);
    if (left.type == ValueType::Number || right.type == ValueType::Number) {
        left = asNumbers(scope, std::move(left));
        right = asNumbers(scope, std::move(right));
    }
    if (left.type != right.type) {
        throw InputError("A time can be compared only with a time.");
    }
    return {
        .kind = Kind::Compare, .arguments = {std::move(left), std::move(right)}, .orders = orders};
}

Expression leftTerm(const FilterScope& scope, std::string_view text) {
    std::optional<Expression> named = wholeName(scope, text);
    return named ? std::move(*named) : parseTerm(scope, text, TermSide::Left);
}

/// The comparison sign at a place, or nothing.
std::string_view signAt(std::string_view text, std::size_t at) {
    const std::string_view pair = text.substr(at, 2);
    return isOneOf(pair, "<= >= != == <>")       ? pair
           : isOneOf(pair.substr(0, 1), "< > =") ? pair.substr(0, 1)
                                                 : "";
}

Expression bySign(const FilterScope& scope, Expression left, std::string_view text,
                  std::size_t at) {
    const std::string_view sign = signAt(text, at);
    return comparison(
        scope, std::move(left),
        {isOneOf(sign, "< <= != <>"), isOneOf(sign, "= == <= >="), isOneOf(sign, "> >= != <>")},
        text.substr(at + sign.size()));
}

Expression inList(const FilterScope& scope, const Expression& left, bool negated,
                  std::string_view list) {
    if (!list.starts_with('(') || !list.ends_with(')')) {
        throw InputError("Write the values in brackets, as in (a, b).");
    }
    list = list.substr(1, list.size() - 2);
    const std::vector<bool> outer = outerBytes(list);
    std::vector<Expression> tests;
    for (std::size_t begin = 0, at = 0; at <= list.size(); ++at) {
        if (at == list.size() || (outer[at] && list[at] == ',')) {
            const std::string_view item = list.substr(begin, at - begin);
            if (trimmed(item).empty()) {
                throw InputError("A value is missing in the list.");
            }
            tests.push_back(comparison(scope, left, {negated, !negated, negated}, item));
            begin = at + 1;
        }
    }
    const auto isOneValue = [&](const Expression& test) {
        const Expression& value = test.arguments.back();
        return test.kind == Kind::Compare && value.kind == Kind::Literal &&
               value.type == left.type && value.upTo == value.number;
    };
    if (!std::ranges::all_of(tests, isOneValue)) {
        return joined(negated ? Kind::And : Kind::Or, std::move(tests));
    }
    Expression among{.kind = Kind::In, .arguments = {left}, .orders = tests.front().orders};
    for (Expression& test : tests) {
        among.arguments.push_back(std::move(test.arguments.back()));
    }
    return among;
}

Expression inRange(const FilterScope& scope, const Expression& left, bool negated,
                   std::string_view range) {
    const std::vector<bool> outer = outerBytes(range);
    for (std::size_t at = 0; at < range.size(); ++at) {
        if (outer[at] && isWordAt(range, at, "and")) {
            return joined(
                negated ? Kind::Or : Kind::And,
                {comparison(scope, left, {negated, !negated, !negated}, range.substr(0, at)),
                 comparison(scope, left, {!negated, !negated, negated}, range.substr(at + 3))});
        }
    }
    throw InputError("Write both ends, as in between 10 and 20.");
}

Expression byWord(const FilterScope& scope, Expression left, std::string_view word, bool negated,
                  std::string_view rest) {
    if (word == "in") {
        return namesAFile(rest) ? inFile(scope, left, negated, rest)
                                : inList(scope, left, negated, rest);
    }
    if (word == "between") {
        return inRange(scope, left, negated, rest);
    }
    if (word == "is") {
        const std::string state = lowerCase(rest);
        if (negated || (state != "null" &&
                        !(state.starts_with("not ") && trimmed(state.substr(3)) == "null"))) {
            throw InputError("Write is null, or is not null.");
        }
        return comparison(scope, std::move(left),
                          {state != "null", state == "null", state != "null"}, "");
    }
    if (left.type != ValueType::Text && left.kind != Kind::Column) {
        throw InputError("Only a text can be like a pattern.");
    }
    left.type = ValueType::Text;
    return {.kind = Kind::Like,
            .arguments = {std::move(left)},
            .text = lowerCase(unquoted(rest)),
            .orders = {negated, !negated, negated}};
}

/// Nothing if no such word follows a term.
std::optional<Expression> byFirstWord(const FilterScope& scope, std::string_view text,
                                      const std::vector<bool>& outer) {
    for (std::size_t at = 1; at < text.size() && (!outer[at] || signAt(text, at).empty()); ++at) {
        for (const std::string_view word : {"is", "in", "between", "like"}) {
            if (!outer[at] || !isWordAt(text, at, word)) {
                continue;
            }
            std::string_view before = trimmed(text.substr(0, at));
            const bool negated = before.size() > 3 && isWordAt(before, before.size() - 3, "not");
            before.remove_suffix(negated ? 3 : 0);
            const std::string_view rest = trimmed(text.substr(at + word.size()));
            std::optional<Expression> left;
            try {
                left = leftTerm(scope, before);
            } catch (const UnknownName&) {
                // These words also stand in names, and in the text that a filter looks for.
                const bool isNullTest = lowerCase(rest).ends_with("null") &&
                                        rest.size() <= std::string_view("not null").size();
                if (isNullTest || (word == "in" && (isBracketed(rest) || namesAFile(rest)))) {
                    throw;
                }
                continue;
            }
            return byWord(scope, std::move(*left), word, negated, rest);
        }
    }
    return std::nullopt;
}

} // namespace
} // namespace comparing

Expression parseComparison(const FilterScope& scope, std::string_view text) {
    using namespace comparing;
    // A name may hold a sign itself, so each sign is tried as the operator.
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (signAt(text, at).empty()) {
            continue;
        }
        if (std::optional<Expression> named = wholeName(scope, text.substr(0, at))) {
            return bySign(scope, std::move(*named), text, at);
        }
    }
    const std::vector<bool> outer = outerBytes(text);
    if (std::optional<Expression> found = byFirstWord(scope, text, outer)) {
        return std::move(*found);
    }
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (outer[at] && !signAt(text, at).empty()) {
            return bySign(scope, leftTerm(scope, text.substr(0, at)), text, at);
        }
    }
    if (!scope.words) {
        throw InputError("Write a column, a comparison and a value.");
    }
    return {.kind = Kind::Word, .text = unquoted(text)};
}

} // namespace fraudlens
