#include "core/table/expression_lists.h"

#include "core/table/expression_functions.h"
#include "core/table/expression_syntax.h"
#include "core/table/expression_text.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace fraudlens {
namespace {

ValueList::Source listSourceIn(std::string_view text) {
    const std::size_t open = text.find('(');
    std::string_view rest = trimmed(text.substr(open + 1, text.size() - open - 2));
    std::vector<std::string> arguments;
    while (rest.starts_with('"') || rest.starts_with('\'')) {
        const std::size_t close = endOfQuote(rest, 0);
        if (close == 0) {
            break;
        }
        arguments.push_back(outOfQuotes(rest.substr(0, close + 1)));
        rest = trimmed(rest.substr(close + 1));
        rest = trimmed(rest.substr(rest.starts_with(',') ? 1 : 0));
    }
    if (!rest.empty() || arguments.empty() || arguments.size() > 2) {
        throw InputError(R"(Write the file's name in quotes, as in file("blocked.csv"). )"
                         "The name of its column may follow, after a comma.");
    }
    return {.file = arguments.front(), .column = arguments.size() == 2 ? arguments.back() : ""};
}

/// Whether the row comes after its value was listed; or if `negated`, before.
Expression listedByThen(const FilterScope& scope, const Expression& term, bool negated,
                        std::vector<Expression> valuesAndDates) {
    Expression since{.kind = Expression::Kind::Call,
                     .type = ValueType::Number,
                     .arguments = std::move(valuesAndDates),
                     .function = findFunction("lookup")};
    since.arguments.insert(since.arguments.begin(), term);
    const Expression time{
        .kind = Expression::Kind::Column, .type = ValueType::Time, .text = scope.listClock};
    return {.kind = Expression::Kind::Compare,
            .arguments = {time, std::move(since)},
            .orders = {.less = negated, .equal = negated, .greater = !negated}};
}

} // namespace

bool namesAFile(std::string_view text) {
    const std::size_t open = text.find('(');
    return open != std::string_view::npos && text.ends_with(')') &&
           lowerCase(trimmed(text.substr(0, open))) == "file";
}

Expression inFile(const FilterScope& scope, const Expression& term, bool negated,
                  std::string_view text) {
    if (!scope.lists) {
        throw InputError("Only a rule can test a list in a file.");
    }
    if (term.type != ValueType::Text && term.type != ValueType::Number) {
        throw InputError("A list in a file holds codes or numbers, not times.");
    }
    ValueList::Source source = listSourceIn(text);
    source.term = term.kind == Expression::Kind::Column ? term.text : textOf(term);
    const ValueList list = scope.lists(source);
    const bool dated = !list.since.empty() && !scope.listClock.empty();
    const bool wholeCodes =
        term.kind == Expression::Kind::Column && columnIn(scope, term.text)->numericCodes;

    Expression among{
        .kind = Expression::Kind::In,
        .arguments = {term},
        .text = fmt::format("file({}{})", inQuotes(source.file, '"'),
                            source.column.empty() ? "" : ", " + inQuotes(source.column, '"')),
        .orders = {negated, !negated, negated}};
    std::vector<Expression> valuesAndDates;
    for (std::size_t place = 0; place < list.values.size(); ++place) {
        std::string value(wholeCodes ? wholeNumberText(list.values[place]) : list.values[place]);
        if (term.type == ValueType::Text) {
            among.arguments.push_back({.type = ValueType::Text, .text = value});
        } else if (const Expression number = typedLiteral(scope.table, term.type, value);
                   !std::isnan(number.number)) {
            among.arguments.push_back(number);
            value = numberText(number.number);
        }
        if (dated) {
            valuesAndDates.push_back({.type = ValueType::Text, .text = std::move(value)});
            valuesAndDates.push_back({.type = ValueType::Number, .number = list.since[place]});
        }
    }
    if (!dated) {
        return among;
    }
    std::string written = among.text;
    return {.kind = negated ? Expression::Kind::Or : Expression::Kind::And,
            .arguments = {std::move(among),
                          listedByThen(scope, term, negated, std::move(valuesAndDates))},
            .text = std::move(written)};
}

const Expression* fileTestOf(const Expression& node) {
    using enum Expression::Kind;
    if (node.text.empty() || (node.kind != In && node.kind != And && node.kind != Or)) {
        return nullptr;
    }
    return node.kind == In ? &node : &node.arguments.front();
}

} // namespace fraudlens
