#include "core/table/expression_text.h"

#include "core/base/format.h"
#include "core/table/expression_functions.h"
#include "core/table/expression_lists.h"
#include "core/table/expression_syntax.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {
namespace writing {
namespace {

using Kind = Expression::Kind;

enum class Binding { Or, And, Not, Sum, Product, Whole };
enum class Style { Brief, Stored, Words };

bool isNegation(const Expression& node) {
    return node.kind == Kind::Call && node.function->name == "-" &&
           node.arguments[0].kind == Kind::Literal && node.arguments[0].number == 0;
}

Binding bindingOf(const Expression& node) {
    if (node.kind == Kind::Call && node.function->isOperator() && !isNegation(node)) {
        return isOneOf(node.function->name, "+ -") ? Binding::Sum : Binding::Product;
    }
    switch (node.kind) {
    case Kind::Or:
        return Binding::Or;
    case Kind::And:
        return Binding::And;
    case Kind::Not:
        return Binding::Not;
    default:
        return Binding::Whole;
    }
}

class Writer {
public:
    explicit Writer(Style style) : style_(style) {}

    /// In brackets if it binds less than `least`.
    [[nodiscard]] std::string write(const Expression& node, Binding least = Binding::Or) const {
        return bindingOf(node) < least ? "(" + bare(node) + ")" : bare(node);
    }

private:
    [[nodiscard]] std::string bare(const Expression& node) const {
        if (const Expression* test = fileTestOf(node)) {
            return fmt::format("{}{} {}in {}", write(test->arguments[0]), inWords() ? " is" : "",
                               test->orders.equal ? "" : "not ", test->text);
        }
        switch (node.kind) {
        case Kind::Column:
            return inWords()                 ? node.text
                   : style_ == Style::Stored ? inQuotes(node.text, '`')
                                             : nameInCondition(node.text);
        case Kind::Literal:
            return literal(node);
        case Kind::Call:
            return call(node);
        case Kind::Compare:
            return comparison(node);
        case Kind::In:
            return list(node);
        case Kind::IsMissing:
            return write(node.arguments[0]) + (inWords() ? " is missing" : " is null");
        case Kind::Like:
            return fmt::format("{}{}{} like {}", write(node.arguments[0]), inWords() ? " is" : "",
                               node.orders.equal ? "" : " not", inQuotes(node.text, '"'));
        case Kind::Word:
            return (inWords() ? "a cell holds " : "") + inQuotes(node.text, '"');
        case Kind::Not:
            return negation(node.arguments[0]);
        case Kind::And:
        case Kind::Or:
            break;
        }
        const bool all = node.kind == Kind::And;
        return fmt::to_string(fmt::join(each(node.arguments, all ? Binding::And : Binding::Or),
                                        all ? " and " : " or "));
    }

    [[nodiscard]] bool inWords() const { return style_ == Style::Words; }

    [[nodiscard]] std::vector<std::string> each(std::span<const Expression> nodes,
                                                Binding least = Binding::Or) const {
        std::vector<std::string> texts(nodes.size());
        std::ranges::transform(nodes, texts.begin(),
                               [&](const Expression& node) { return write(node, least); });
        return texts;
    }

    [[nodiscard]] std::string literal(const Expression& node) const {
        if (node.type == ValueType::Number) {
            return numberText(node.number);
        }
        if (node.type == ValueType::Time) {
            return node.upTo > node.number ? formatDate(node.number) : dateTimeText(node.number);
        }
        // Without quotes, it might be read as a column's name.
        return inWords()    ? node.text
               : node.exact ? exactValue(node.text)
                            : inQuotes(node.text, '"');
    }

    [[nodiscard]] std::string call(const Expression& node) const {
        const ExpressionFunction& function = *node.function;
        if (isNegation(node)) {
            return (inWords() ? "−" : "-") + write(node.arguments[1], Binding::Whole);
        }
        std::vector<std::string> arguments;
        if (function.isOperator()) {
            const Binding own = bindingOf(node);
            arguments = {
                write(node.arguments[0], own),
                write(node.arguments[1], own == Binding::Sum ? Binding::Product : Binding::Whole)};
        } else {
            arguments = each(node.arguments, inWords() ? Binding::Whole : Binding::Or);
        }
        if (inWords()) {
            return withArguments(function.words, arguments);
        }
        return function.isOperator()
                   ? fmt::format("{} {} {}", arguments[0], function.name, arguments[1])
                   : fmt::format("{}({})", function.name, fmt::join(arguments, ", "));
    }

    [[nodiscard]] std::string comparison(const Expression& node) const {
        const Expression& right = node.arguments[1];
        const std::string left = write(node.arguments[0]);
        if (inWords()) {
            return fmt::format("{} {} {}", left, relationInWords(node.orders, right.type),
                               write(right));
        }
        // A bare name there might be read as a value.
        const bool isDoubtful = right.kind == Kind::Column && right.type == ValueType::Text;
        return fmt::format("{} {} {}", left, node.orders.sign(),
                           isDoubtful ? inQuotes(right.text, '`') : write(right));
    }

    [[nodiscard]] static std::string_view relationInWords(PassingOrders orders, ValueType type) {
        if (!orders.isOrdering()) {
            return orders.equal ? "is" : "is not";
        }
        if (type == ValueType::Number) {
            return orders.less ? (orders.equal ? "is at most" : "is under")
                               : (orders.equal ? "is at least" : "is over");
        }
        return orders.less ? (orders.equal ? "is not after" : "is before")
                           : (orders.equal ? "is not before" : "is after");
    }

    [[nodiscard]] std::string list(const Expression& node) const {
        constexpr std::size_t mostSaid = 5;
        const std::vector<std::string> values = each(std::span(node.arguments).subspan(1));
        const char* const negated = node.orders.equal ? "" : "not ";
        return inWords() ? fmt::format("{} is {}{}", write(node.arguments[0]), negated,
                                       shortList(values, mostSaid, "or"))
                         : fmt::format("{} {}in ({})", write(node.arguments[0]), negated,
                                       fmt::join(values, ", "));
    }

    [[nodiscard]] std::string negation(const Expression& inner) const {
        if (inner.kind == Kind::IsMissing) {
            return write(inner.arguments[0]) + (inWords() ? " is filled" : " is not null");
        }
        return inWords() ? "not (" + write(inner) + ")" : "not " + write(inner, Binding::Not);
    }

    Style style_;
};

} // namespace
} // namespace writing

std::string textOf(const Expression& expression, Quoting quoting) {
    using namespace writing;
    return Writer(quoting == Quoting::Always ? Style::Stored : Style::Brief).write(expression);
}

std::string wordsOf(const Expression& expression) {
    return writing::Writer(writing::Style::Words).write(expression);
}

} // namespace fraudlens
