#include "core/table/expression_terms.h"

#include "core/table/cell_values.h"
#include "core/table/expression_functions.h"
#include "core/table/words.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace fraudlens {
namespace {

bool continuesName(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || letter == '_' || byte >= 0x80;
}

/// Recursive descent. Names may hold spaces and signs, so the longest that fits is taken.
class TermParser {
public:
    TermParser(const FilterScope& scope, std::string_view text, TermSide side)
        : scope_(scope), rest_(text), side_(side) {}

    Expression parse() && {
        Expression term = chain(0, "+-");
        if (!trimmed(rest_).empty()) {
            throw UnknownName(fmt::format("\"{}\" does not follow from what stands before it.",
                                          shortened(trimmed(rest_), 40)));
        }
        return term;
    }

private:
    /// Takes the next character if it is one of these.
    char take(std::string_view letters) {
        rest_ = trimmed(rest_);
        if (rest_.empty() || letters.find(rest_.front()) == std::string_view::npos) {
            return 0;
        }
        const char letter = rest_.front();
        rest_.remove_prefix(1);
        return letter;
    }

    void close(std::string_view letter) {
        if (take(letter) == 0) {
            throw InputError(fmt::format("A {} is missing.", letter));
        }
    }

    /// A sum of products, or a product.
    Expression chain(int depth, std::string_view signs) {
        const auto operand = [&] { return signs == "+-" ? chain(depth, "*/") : single(depth); };
        Expression term = operand();
        while (const char sign = take(signs)) {
            ++depth;
            std::vector<Expression> both;
            both.push_back(std::move(term));
            both.push_back(operand());
            term = call(*findFunction({&sign, 1}), std::move(both));
        }
        return term;
    }

    Expression single(int depth) {
        if (depth > deepestExpression) {
            throw InputError("The expression nests too deeply.");
        }
        rest_ = trimmed(rest_);
        if (const Column* column = takeColumn()) {
            return columnTerm(*column);
        }
        if (take("-") != 0) {
            return call(*findFunction("-"), {{.type = ValueType::Number}, single(depth + 1)});
        }
        if (take("(") != 0) {
            Expression inner = chain(depth + 1, "+-");
            close(")");
            return inner;
        }
        if (const char quote = take("`\"'")) {
            return quoted(quote);
        }
        if (std::optional<Expression> value = takeLiteral()) {
            return std::move(*value);
        }
        return function(depth);
    }

    const Column* takeColumn() {
        const std::string lower = lowerCase(rest_.substr(0, 200));
        std::size_t longest = 0;
        for (const Table* table : {&scope_.table, scope_.derived}) {
            for (std::size_t place = 0; table != nullptr && place < table->columns.size();
                 ++place) {
                const std::string& name = table->columns[place].name;
                if (name.size() > longest && name.size() <= lower.size() &&
                    (name.size() == rest_.size() || !continuesName(rest_[name.size()])) &&
                    lower.starts_with(lowerCase(name)) &&
                    std::isnan(reading::readNumber(name).first)) {
                    longest = name.size();
                }
            }
        }
        const std::string_view name = rest_.substr(0, longest);
        const bool isCall =
            findFunction(name) != nullptr && trimmed(rest_.substr(longest)).starts_with('(');
        const Column* const column = longest == 0 || isCall ? nullptr : columnIn(scope_, name);
        rest_.remove_prefix(column != nullptr ? longest : 0);
        return column;
    }

    Expression quoted(char quote) {
        const std::string_view inner = rest_.substr(0, rest_.find(quote));
        rest_.remove_prefix(inner.size());
        close({&quote, 1});
        const Column* const column =
            quote == '`' || side_ == TermSide::Left ? columnIn(scope_, inner) : nullptr;
        if (column != nullptr) {
            return columnTerm(*column);
        }
        if (quote == '`' || side_ == TermSide::Left) {
            throw UnknownName(fmt::format("There is no column \"{}\".", inner));
        }
        return {.type = ValueType::Text, .text = std::string(inner)};
    }

    std::optional<Expression> takeLiteral() {
        constexpr std::size_t dateLength = 10;
        if (rest_.size() >= dateLength && rest_[4] == '-' && rest_[7] == '-') {
            if (Expression date =
                    typedLiteral(scope_.table, ValueType::Time, rest_.substr(0, dateLength));
                !std::isnan(date.number)) {
                rest_.remove_prefix(dateLength);
                return date;
            }
        }
        double value = 0;
        const char* const end =
            fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr;
        if (end == rest_.data() || !std::isfinite(value)) {
            return std::nullopt;
        }
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return Expression{.type = ValueType::Number, .number = value, .upTo = value};
    }

    Expression function(int depth) {
        const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, continuesName));
        const ExpressionFunction* const known = findFunction(name);
        const std::string_view unknown = trimmed(rest_.substr(0, rest_.find_first_of("+*/(),", 1)));
        rest_.remove_prefix(name.size());
        if (take("(") == 0 || known == nullptr) {
            throw UnknownName(unknown.empty() ? "A column or a value is missing."
                                              : fmt::format("There is no column \"{}\".",
                                                            shortened(unknown, 60)));
        }
        std::vector<Expression> arguments{chain(depth + 1, "+-")};
        while (take(",") != 0) {
            arguments.push_back(chain(depth + 1, "+-"));
        }
        close(")");
        return call(*known, std::move(arguments));
    }

    [[nodiscard]] Expression call(const ExpressionFunction& function,
                                  std::vector<Expression> arguments) const {
        bool fits = arguments.size() == function.takes.size();
        for (std::size_t place = 0; fits && place < arguments.size(); ++place) {
            Expression& argument = arguments[place];
            if (function.takes[place] == ValueType::Number) {
                argument = asNumbers(scope_, std::move(argument));
            } else if (function.takes[place] == ValueType::Text &&
                       argument.kind == Expression::Kind::Column) {
                argument.type = ValueType::Text; // As its cells are shown.
            }
            const bool isCount = function.textOfText != nullptr && place > 0;
            fits = argument.type == function.takes[place] &&
                   (!isCount || argument.kind == Expression::Kind::Literal);
        }
        if (!fits) {
            throw InputError(fmt::format("Write {}.", function.usage));
        }
        return {.kind = Expression::Kind::Call,
                .type = function.gives(),
                .arguments = std::move(arguments),
                .function = &function};
    }

    const FilterScope& scope_;
    std::string_view rest_;
    TermSide side_;
};

} // namespace

Expression parseTerm(const FilterScope& scope, std::string_view text, TermSide side) {
    return TermParser(scope, text, side).parse();
}

Expression columnTerm(const Column& column) {
    return {.kind = Expression::Kind::Column, .type = typeOf(column), .text = column.name};
}

Expression asNumbers(const FilterScope& scope, Expression term) {
    if (term.type != ValueType::Text) {
        return term;
    }
    const auto isWord = [](const std::string& level) {
        return std::isnan(reading::readNumber(level).first);
    };
    if (term.kind == Expression::Kind::Column &&
        std::ranges::all_of(columnIn(scope, term.text)->levels, isWord)) {
        throw InputError(
            fmt::format("{} holds words, which cannot be compared with a number.", term.text));
    }
    return {.kind = Expression::Kind::Call,
            .type = ValueType::Number,
            .arguments = {std::move(term)},
            .function = findFunction("number")};
}

} // namespace fraudlens
