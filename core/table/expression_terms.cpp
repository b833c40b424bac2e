#include "core/table/expression_terms.h"

#include "core/table/cell_values.h"
#include "core/table/expression_functions.h"
#include "core/table/expression_syntax.h"
#include "core/table/words.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

/// Null if there is none.
const FilterScope::Alias* aliasIn(const FilterScope& scope, std::string_view name) {
    const auto found = std::ranges::find_if(scope.aliases, [&](const FilterScope::Alias& alias) {
        return CaselessEqual()(alias.name, name);
    });
    return found == scope.aliases.end() ? nullptr : &*found;
}

/// Recursive descent. Names may hold spaces and signs, so the longest that fits is taken.
class TermParser {
public:
    TermParser(const FilterScope& scope, std::string_view text, TermSide side)
        : scope_(scope), names_(namesIn(scope)), rest_(text), side_(side) {}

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
        if (rest_.starts_with('`')) {
            return quoted();
        }
        if (std::optional<Expression> named = takeName()) {
            return std::move(*named);
        }
        if (take("-") != 0) {
            return call(*findFunction("-"), {{.type = ValueType::Number}, single(depth + 1)});
        }
        if (take("(") != 0) {
            Expression inner = chain(depth + 1, "+-");
            close(")");
            return inner;
        }
        if (rest_.starts_with('"') || rest_.starts_with('\'')) {
            return quoted();
        }
        if (std::optional<Expression> value = takeLiteral()) {
            return std::move(*value);
        }
        return function(depth);
    }

    std::optional<Expression> takeName() {
        std::size_t longest = 0;
        for (const std::string_view name : names_) {
            if (name.size() > longest && CaselessEqual()(rest_.substr(0, name.size()), name) &&
                (name.size() == rest_.size() || !continuesName(rest_[name.size()])) &&
                std::isnan(reading::readNumber(name).first)) {
                longest = name.size();
            }
        }
        const std::string_view name = rest_.substr(0, longest);
        const bool isCall =
            findFunction(name) != nullptr && trimmed(rest_.substr(longest)).starts_with('(');
        if (longest == 0 || isCall) {
            return std::nullopt;
        }
        std::optional<Expression> named = namedTerm(scope_, name);
        rest_.remove_prefix(named ? longest : 0);
        return named;
    }

    Expression quoted() {
        const char mark = rest_.front();
        const std::size_t end = endOfQuote(rest_, 0);
        if (end == 0) {
            throw InputError(fmt::format("A {} is missing.", mark));
        }
        std::string inner = outOfQuotes(rest_.substr(0, end + 1));
        rest_.remove_prefix(end + 1);
        if (mark != '`' && side_ == TermSide::Right) {
            return {.type = ValueType::Text, .text = std::move(inner)};
        }
        if (std::optional<Expression> named = namedTerm(scope_, inner)) {
            return std::move(*named);
        }
        throw UnknownName(fmt::format("There is no column \"{}\".", shortened(inner, 60)));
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
        const bool isCall = take("(") != 0;
        if (isCall && known == nullptr && !name.empty()) {
            throw UnknownName(
                fmt::format("There is no column or function \"{}\".", shortened(unknown, 60)));
        }
        if (!isCall || known == nullptr) {
            throw UnknownName(unknown.empty() ? "A column or a value is missing."
                                              : fmt::format("There is no column \"{}\".",
                                                            shortened(unknown, 60)));
        }
        std::vector<Expression> arguments{chain(depth + 1, "+-")};
        if (known->form == ExpressionFunction::Form::Lookup) {
            return withListedPairs(call(*known, std::move(arguments)));
        }
        while (take(",") != 0) {
            arguments.push_back(chain(depth + 1, "+-"));
        }
        close(")");
        return call(*known, std::move(arguments));
    }

    /// Reads on to the closing bracket.
    Expression withListedPairs(Expression lookup) {
        const auto require = [&](bool met) {
            if (!met) {
                throw InputError(fmt::format("Write {}.", lookup.function->usage));
            }
        };
        while (take(",") != 0) {
            rest_ = trimmed(rest_);
            require(rest_.starts_with('"') || rest_.starts_with('\''));
            const std::size_t end = endOfQuote(rest_, 0);
            require(end != 0);
            lookup.arguments.push_back(
                {.type = ValueType::Text, .text = outOfQuotes(rest_.substr(0, end + 1))});
            rest_.remove_prefix(end + 1);
            require(take(",") != 0);
            rest_ = trimmed(rest_);
            std::optional<Expression> value = takeLiteral();
            require(value && value->type == ValueType::Number);
            lookup.arguments.push_back(std::move(*value));
        }
        require(lookup.arguments.size() > 1);
        close(")");
        return lookup;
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
            // A number serves as a time in seconds.
            const bool isSeconds =
                argument.type == ValueType::Number && function.takes[place] == ValueType::Time;
            const bool isKey = argument.type == ValueType::Number &&
                               function.form != ExpressionFunction::Form::Plain;
            fits = (argument.type == function.takes[place] || isSeconds || isKey) &&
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
    std::vector<std::string_view> names_;
    std::string_view rest_;
    TermSide side_;
};

} // namespace

Expression parseTerm(const FilterScope& scope, std::string_view text, TermSide side) {
    return TermParser(scope, text, side).parse();
}

std::optional<Expression> namedTerm(const FilterScope& scope, std::string_view name) {
    if (const Column* column = columnIn(scope, name)) {
        return Expression{.kind = Expression::Kind::Column,
                          .type = typeOf(*column),
                          .text =
                              scope.time && name == scope.timeName ? scope.timeName : column->name};
    }
    if (const FilterScope::Alias* alias = aliasIn(scope, name)) {
        return parseTerm(scope, alias->term, TermSide::Left);
    }
    return std::nullopt;
}

bool isName(const FilterScope& scope, std::string_view name) {
    return scope.table.find(name) || (scope.derived != nullptr && scope.derived->find(name)) ||
           (scope.time && name == scope.timeName) || aliasIn(scope, name) != nullptr;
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
