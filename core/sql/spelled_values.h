// The reader's rules for numbers and times, in SQL. A property test holds the two together.

#pragma once

#include "core/sql/layers.h"
#include "core/table/read_options.h"

namespace fraudlens::sql {

/// A term that holds a cell's trimmed text, with what is known of its column.
struct CellText {
    std::string text;
    std::string column;
    std::vector<std::string> strays; ///< They count as missing, as they did in training.
};

/// Whether a text is one of these lower-case words, which are parted by spaces, in any letter case.
/// It is a pattern, as DuckDB makes a join of each long IN.
[[nodiscard]] std::string isAnyWord(const Dialect& dialect, const std::string& text,
                                    std::string_view words);

/// The text, or NULL where it is empty or a word for "missing".
[[nodiscard]] std::string ifFilled(const Dialect& dialect, const std::string& text);

/// The number that a text spells with or without a currency, thousands marks or brackets; else
/// NULL.
[[nodiscard]] std::string spelledNumber(const Dialect& dialect, const std::string& text,
                                        bool decimalComma);

/// A name for a cell's number. `isTyped` holds where the engine wrote the text, and so with a
/// point. A filled cell that is no number stops the query.
[[nodiscard]] std::string readNumber(Layers& layers, const CellText& cell, bool decimalComma,
                                     const std::string& isTyped);

/// The currency that stands beside a number, or NULL.
[[nodiscard]] std::string currencyBeside(Layers& layers, const std::string& text);

/// From 1, for a month's number or its English name.
[[nodiscard]] std::string monthNumber(const Dialect& dialect, const std::string& lowerText);

/// Names for seconds since 1970, or for a time of day since midnight.
struct Moment {
    std::string time;
    std::string local; ///< By the clock in the cell. An expression, which may fail if it is used.
};

/// Without an order, a date such as 03/04/2024 stops the query, as does any cell that is no time.
[[nodiscard]] Moment readMoment(Layers& layers, const CellText& cell,
                                std::optional<DateOrder> order);

} // namespace fraudlens::sql
