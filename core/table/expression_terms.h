#pragma once
// Reads the part of an expression that stands on one side of a comparison.

#include "core/table/expression.h"

namespace fraudlens {

inline constexpr int deepestExpression = 100;

/// A word that is no column's name, nor anything else.
class UnknownName : public InputError {
public:
    using InputError::InputError;
};

/// Quotes name a column on the left of a comparison, and a value on the right.
enum class TermSide { Left, Right };

/// A fault is an InputError.
[[nodiscard]] Expression parseTerm(const FilterScope& scope, std::string_view text, TermSide side);

/// What a column's name or an alias stands for. One that is barred is an InputError.
[[nodiscard]] std::optional<Expression> namedTerm(const FilterScope& scope, std::string_view name);
[[nodiscard]] bool isName(const FilterScope& scope, std::string_view name);

/// A text whose values are numbers, as those. Any other term comes back as it is.
[[nodiscard]] Expression asNumbers(const FilterScope& scope, Expression term);

} // namespace fraudlens
