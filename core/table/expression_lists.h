#pragma once

#include "core/table/expression.h"

namespace fraudlens {

/// Whether the right side of an `in` names a file.
[[nodiscard]] bool namesAFile(std::string_view text);

/// `term in file("name")`, with a column as the second argument if need be. A fault is an
/// InputError.
[[nodiscard]] Expression inFile(const FilterScope& scope, const Expression& term, bool negated,
                                std::string_view text);

/// The `In` of a test that `inFile` made, whose `text` names the file; else null.
[[nodiscard]] const Expression* fileTestOf(const Expression& node);

} // namespace fraudlens
