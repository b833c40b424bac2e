#pragma once
// Evaluates an expression on every row.  A column that the scope lacks is an InputError.

#include "core/table/expression.h"

namespace fraudlens {

[[nodiscard]] RowSet rowsWhere(const FilterScope& scope, const Expression& condition,
                               const std::stop_token& stop = {});

/// A column without a name. A condition gives 1 or 0.
[[nodiscard]] Column valuesOf(const FilterScope& scope, const Expression& expression,
                              const std::stop_token& stop = {});

} // namespace fraudlens
