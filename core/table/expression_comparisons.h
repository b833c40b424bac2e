#pragma once

#include "core/table/expression.h"

namespace fraudlens {

/// Reads a condition that has no `and`, `or` or `not` around its parts. A fault is an InputError.
[[nodiscard]] Expression parseComparison(const FilterScope& scope, std::string_view text);

} // namespace fraudlens
