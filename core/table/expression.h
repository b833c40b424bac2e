#pragma once
// The one language of filters, rules and new columns, as a typed tree. docs/expressions.md
// describes it.

#include "core/table/row_filter.h"

namespace fraudlens {

struct ExpressionFunction;

enum class ValueType { Number, Time, Text, Truth };

/// Which of less, equal and greater pass.
struct PassingOrders {
    bool less = false;
    bool equal = false;
    bool greater = false;

    [[nodiscard]] bool accepts(int order) const {
        return order < 0 ? less : order > 0 ? greater : equal;
    }
    [[nodiscard]] bool isOrdering() const { return less != greater; }
    /// "<=", "!=".
    [[nodiscard]] std::string_view sign() const {
        if (!isOrdering()) {
            return equal ? "=" : "!=";
        }
        return less ? (equal ? "<=" : "<") : (equal ? ">=" : ">");
    }
    bool operator==(const PassingOrders&) const = default;
};

struct Expression {
    enum class Kind { Column, Literal, Call, Compare, In, IsMissing, Like, Word, And, Or, Not };

    Kind kind = Kind::Literal;
    ValueType type = ValueType::Truth;
    std::vector<Expression> arguments; ///< Of `In`: the term, then its literals.
    std::string text;                  ///< A column's name, a text, a pattern or a word.
    double number = 0;
    double upTo = 0; ///< The last value that a literal stands for: a date alone is its whole day.
    const ExpressionFunction* function = nullptr; ///< Operators are functions too.
    PassingOrders orders;
    bool exact = false; ///< A text that matches in its own letter case only.

    bool operator==(const Expression&) const = default;
};

/// Null if the scope has none of this name. One that is barred is an InputError.
[[nodiscard]] const Column* columnIn(const FilterScope& scope, std::string_view name);

/// Of the columns and the aliases, barred or not.
[[nodiscard]] std::vector<std::string_view> namesIn(const FilterScope& scope);

/// The columns that it reads, each once.
[[nodiscard]] std::vector<std::string> columnsOf(const Expression& expression);

/// A number or a time as the user typed it; its `number` is NaN if it is none.
[[nodiscard]] Expression typedLiteral(const Table& table, ValueType type, std::string_view text);

[[nodiscard]] ValueType typeOf(const Column& column);

/// A fault is a FilterError.
[[nodiscard]] Expression parseCondition(const FilterScope& scope, std::string_view text);

/// The same for a term or a condition.
[[nodiscard]] Expression parseValue(const FilterScope& scope, std::string_view text);

} // namespace fraudlens
