#pragma once
// The one language of filters and rules, as a typed tree. docs/expressions.md describes it.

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
};

struct Expression {
    enum class Kind { Column, Literal, Call, Compare, IsMissing, Like, Word, And, Or, Not };

    Kind kind = Kind::Literal;
    ValueType type = ValueType::Truth;
    std::vector<Expression> arguments;
    std::string text; ///< A column's name, a text, a pattern or a word.
    double number = 0;
    double upTo = 0; ///< The last value that a literal stands for: a date alone is its whole day.
    const ExpressionFunction* function = nullptr; ///< Operators are functions too.
    PassingOrders orders;
};

/// Null if the scope has none of this name. One that is barred is an InputError.
[[nodiscard]] const Column* columnIn(const FilterScope& scope, std::string_view name);

/// A number or a time as the user typed it; its `number` is NaN if it is none.
[[nodiscard]] Expression typedLiteral(const Table& table, ValueType type, std::string_view text);

[[nodiscard]] ValueType typeOf(const Column& column);

/// A fault is a FilterError.
[[nodiscard]] Expression parseCondition(const FilterScope& scope, std::string_view text);

/// The test refers to the scope's tables.
[[nodiscard]] RowTest testOf(const FilterScope& scope, const Expression& condition,
                             const std::stop_token& stop);

} // namespace fraudlens
