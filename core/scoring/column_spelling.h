#pragma once

#include "core/table/table.h"

namespace fraudlens {

/// How the training file wrote one column. `score` settles that for each file, but a query cannot.
struct ColumnSpelling {
    bool secondReading = false;      ///< With a decimal comma, or with the month first.
    std::vector<std::string> strays; ///< Cells that were no value, and so counted as missing.
    /// Of a category of digits: those that an engine would write otherwise once it has typed them
    /// as numbers, such as 007 and 1.50.
    std::vector<std::string> paddedCodes;
};

[[nodiscard]] ColumnSpelling spellingOf(const Column& column);

/// As an engine writes the number, without zeros that say nothing. Empty for a text that is none.
[[nodiscard]] std::string withoutPadding(std::string_view digits);

} // namespace fraudlens
