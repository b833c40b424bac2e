#pragma once

#include "core/table/expression.h"

namespace fraudlens {

/// Reads a condition that has no `and`, `or` or `not` around its parts. A fault is an InputError.
[[nodiscard]] Expression parseComparison(const FilterScope& scope, std::string_view text);

/// For each byte: whether it stands outside all quotes and brackets. An outermost bracket does.
[[nodiscard]] std::vector<bool> outerBytes(std::string_view text);

/// Whether `word` stands at this place, with a space or a bracket on either side.
[[nodiscard]] bool isWordAt(std::string_view text, std::size_t at, std::string_view word);

/// Where the quote that opens at this place closes; the place itself if none does.
[[nodiscard]] std::size_t endOfQuote(std::string_view text, std::size_t at);

} // namespace fraudlens
