#pragma once

#include "core/table/expression.h"

namespace fraudlens {

/// A function or an operator. It has one of the three computations, and none sees a missing value.
struct ExpressionFunction {
    std::string_view name;
    std::string_view usage; ///< "left(text, count)".
    std::vector<ValueType> takes;

    double (*ofNumbers)(std::span<const double> values) = nullptr;
    double (*numberOfText)(std::string_view text) = nullptr;
    /// The count, if it takes one, is a literal. An empty text is missing.
    std::string (*textOfText)(std::string_view text, std::size_t count) = nullptr;

    /// It takes a time by the clock that its cell was written in.
    bool byLocalClock = false;

    [[nodiscard]] ValueType gives() const {
        return textOfText != nullptr ? ValueType::Text : ValueType::Number;
    }
};

inline constexpr std::size_t mostArguments = 4;

/// Null if there is none.
[[nodiscard]] const ExpressionFunction* findFunction(std::string_view name);

} // namespace fraudlens
