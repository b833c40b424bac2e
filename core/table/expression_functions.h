#pragma once

#include "core/table/expression.h"

namespace fraudlens {

/// For each argument, its values in some rows.
using ArgumentValues = std::span<const std::span<const double>>;

/// A function or an operator. A plain one has one of the three computations, and a missing argument
/// gives a missing result.
struct ExpressionFunction {
    enum class Form {
        Plain,
        Join,  ///< Two values as one text.
        Lookup ///< Its argument is followed by pairs of literals: a text and its number.
    };

    std::string_view name;
    std::string_view usage; ///< "left(text, count)".
    std::vector<ValueType> takes;
    std::string_view words; ///< "the first {1} characters of {0}".
    /// What every engine takes, with times as seconds since 1970. Empty for `number`, which reads a
    /// text as cells are read.
    std::string_view sql;

    void (*ofNumbers)(ArgumentValues arguments, std::span<double> results) = nullptr;
    double (*numberOfText)(std::string_view text) = nullptr;
    /// The count, if it takes one, is a literal. An empty text is missing.
    std::string (*textOfText)(std::string_view text, std::size_t count) = nullptr;

    /// It takes a time by the clock that its cell was written in.
    bool byLocalClock = false;
    /// It takes a text in the letter case of its cell.
    bool byOwnSpelling = false;
    Form form = Form::Plain;

    [[nodiscard]] bool isOperator() const { return name.size() == 1; }
    [[nodiscard]] ValueType gives() const {
        return textOfText != nullptr || form == Form::Join ? ValueType::Text : ValueType::Number;
    }
};

[[nodiscard]] std::span<const ExpressionFunction> expressionFunctions();

/// A function's `words` or `sql`, filled in.
[[nodiscard]] std::string withArguments(std::string_view pattern,
                                        std::span<const std::string> arguments);

/// Null if there is none.
[[nodiscard]] const ExpressionFunction* findFunction(std::string_view name);

} // namespace fraudlens
