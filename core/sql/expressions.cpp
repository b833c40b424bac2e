#include "core/sql/expressions.h"

#include "core/learn/contract/sql_terms.h"
#include "core/sql/history.h"
#include "core/table/expression_functions.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens::sql {
namespace {

using Kind = Expression::Kind;

/// With ! as its escape, since the engines differ on the backslash.
std::string likePattern(std::string_view pattern) {
    std::string escaped;
    for (const char letter : pattern) {
        escaped.append(letter == '!' ? 2 : 1, letter);
    }
    return escaped;
}

std::string falseIfNull(const std::string& condition) {
    return fmt::format("COALESCE({}, FALSE)", condition);
}

} // namespace

std::string Expressions::condition(const Expression& node) {
    switch (node.kind) {
    case Kind::Compare:
        return falseIfNull(comparison(node));
    case Kind::In:
        return falseIfNull(membership(node));
    case Kind::IsMissing:
        return fmt::format("({} IS NULL)", compared(node.arguments[0]));
    case Kind::Like:
        return falseIfNull(fmt::format("{} {}LIKE {} ESCAPE '!'", compared(node.arguments[0]),
                                       node.orders.equal ? "" : "NOT ",
                                       cells_.dialect.text(likePattern(node.text))));
    case Kind::Not:
        return fmt::format("(NOT {})", condition(node.arguments[0]));
    case Kind::And:
    case Kind::Or:
        break;
    default:
        throw InputError("A search for a plain word cannot be written as SQL.");
    }
    std::vector<std::string> parts(node.arguments.size());
    std::ranges::transform(node.arguments, parts.begin(),
                           [&](const Expression& part) { return condition(part); });
    return fmt::format("({})", fmt::join(parts, node.kind == Kind::And ? " AND " : " OR "));
}

std::string Expressions::computed(const ComputedColumn& column) {
    std::string& term = termsOfComputed_[column.name];
    if (!term.empty()) {
        return term;
    }
    const Expression& node = column.expression;
    if (node.type == ValueType::Text) {
        term = cells_.folded(text(node), false);
    } else {
        term = cells_.layers.let(cells_.dialect.asDouble(
            node.type == ValueType::Truth
                ? fmt::format("CASE WHEN {} THEN 1 ELSE 0 END", condition(node))
                : number(node)));
    }
    return term;
}

std::string Expressions::number(const Expression& node, bool byLocalClock) {
    if (node.kind == Kind::Literal) {
        return cells_.dialect.asDouble(sql::number(node.number));
    }
    if (node.kind == Kind::Column) {
        return numberOfColumn(node, byLocalClock);
    }
    if (node.function->form == ExpressionFunction::Form::Lookup) {
        return cells_.layers.let(cells_.dialect.asDouble(lookup(node)));
    }
    return node.function->sql.empty()
               ? cells_.layers.let(spelledNumber(cells_.dialect, text(node.arguments[0]), false))
               : cells_.layers.let(cells_.dialect.asDouble(call(node)));
}

std::string Expressions::numberOfColumn(const Expression& node, bool byLocalClock) {
    if (const ComputedColumn* column = plan_.findComputed(node.text)) {
        return computed(*column);
    }
    const auto history =
        std::ranges::find(plan_.history.features, node.text, &HistoryFeature::name);
    if (history != plan_.history.features.end()) {
        return cells_.layers.let(
            cells_.dialect.asDouble(historyTerm(cells_, plan_.history, *history)));
    }
    if (node.type != ValueType::Time) {
        return cells_.number(node.text);
    }
    const Moment moment = node.text == plan_.madeTime ? cells_.eventTime() : cells_.date(node.text);
    return byLocalClock ? moment.local : moment.time;
}

std::string Expressions::text(const Expression& node) {
    if (node.type == ValueType::Number) {
        return cells_.textOfNumber(number(node));
    }
    if (node.kind == Kind::Literal) {
        return cells_.dialect.text(node.text);
    }
    return node.kind == Kind::Column ? textOfColumn(node.text)
                                     : cells_.layers.let(fmt::format("NULLIF({}, '')", call(node)));
}

std::string Expressions::textOfColumn(const std::string& name) {
    const ComputedColumn* const column = plan_.findComputed(name);
    if (column != nullptr && column->expression.type == ValueType::Text) {
        return computed(*column);
    }
    const bool isDerived = column != nullptr || std::ranges::count(plan_.history.features, name,
                                                                   &HistoryFeature::name) > 0;
    if (!isDerived &&
        (name == plan_.madeTime || cells_.specOf(name).kind == ColumnKind::DateTime)) {
        throw InputError(
            fmt::format("A formula takes the time {} as a text, which each engine writes "
                        "differently. For SQL, use year, month, day or hour.",
                        name));
    }
    if (!isDerived && cells_.specOf(name).kind != ColumnKind::Number) {
        return cells_.category(name);
    }
    return cells_.textOfNumber(numberOfColumn({.type = ValueType::Number, .text = name}, false));
}

std::string Expressions::spelling(const Expression& node) {
    const bool isCells =
        node.kind == Kind::Column && node.text != plan_.madeTime &&
        plan_.findComputed(node.text) == nullptr &&
        std::ranges::count(plan_.history.features, node.text, &HistoryFeature::name) == 0;
    return isCells && cells_.specOf(node.text).kind != ColumnKind::Number
               ? cells_.present(node.text)
               : text(node);
}

std::string Expressions::call(const Expression& node) {
    std::vector<std::string> arguments(node.arguments.size());
    std::ranges::transform(node.arguments, arguments.begin(), [&](const Expression& argument) {
        if (node.function->byOwnSpelling) {
            return spelling(argument);
        }
        if (node.function->form == ExpressionFunction::Form::Join) {
            return cells_.folded(text(argument), false);
        }
        return argument.type == ValueType::Text ? text(argument)
                                                : number(argument, node.function->byLocalClock);
    });
    return withArguments(node.function->sql, arguments);
}

std::string Expressions::lookup(const Expression& node) {
    std::string cases = "CASE " + inLowerCase(text(node.arguments[0]));
    for (std::size_t place = 1; place < node.arguments.size(); place += 2) {
        cases +=
            fmt::format(" WHEN {} THEN {}",
                        cells_.dialect.text(lowerCase(categoryKey(node.arguments[place].text))),
                        sql::number(node.arguments[place + 1].number));
    }
    return cases + " END";
}

std::string Expressions::compared(const Expression& node) {
    if (node.type != ValueType::Text) {
        return number(node);
    }
    if (node.kind == Kind::Literal) {
        return cells_.dialect.text(lowerCase(node.text));
    }
    return inLowerCase(text(node));
}

std::string Expressions::inLowerCase(const std::string& value) {
    return cells_.layers.let(asciiLower(value));
}

std::string Expressions::comparison(const Expression& node) {
    const Expression& right = node.arguments[1];
    if (right.exact) {
        return membership(node);
    }
    const std::string left = compared(node.arguments[0]);
    if (right.upTo > right.number) {
        // A date alone is its whole day.
        const std::string day = fmt::format("86400e0 * FLOOR({} / 86400e0)", left);
        return fmt::format("{} {} {}", day, node.orders.sign(), number(right));
    }
    const bool byBytes =
        right.type == ValueType::Text && cells_.dialect.engine == SqlEngine::PostgreSql;
    return fmt::format("{}{} {} {}", left, byBytes ? R"( COLLATE "C")" : "", node.orders.sign(),
                       compared(right));
}

std::string Expressions::membership(const Expression& node) {
    const Expression& term = node.arguments[0];
    std::vector<std::string> tests;
    std::vector<std::string> values;
    for (const Expression& literal : std::span(node.arguments).subspan(1)) {
        if (literal.exact) {
            tests.push_back(
                fmt::format("{} = {}", text(term), cells_.dialect.text(categoryKey(literal.text))));
        } else {
            values.push_back(compared(literal));
        }
    }
    if (node.arguments.size() == 1) {
        tests.push_back(fmt::format("{0} <> {0}", compared(term)));
    }
    if (!values.empty()) {
        tests.push_back(fmt::format("{} IN ({})", compared(term), fmt::join(values, ", ")));
    }
    return fmt::format("{}({})", node.orders.equal ? "" : "NOT ", fmt::join(tests, " OR "));
}

} // namespace fraudlens::sql
