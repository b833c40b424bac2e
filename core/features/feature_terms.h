#pragma once
// A dataset's features in the language of conditions.

#include "core/features/dataset.h"
#include "core/table/row_filter.h"

namespace fraudlens {

/// The table's columns and the derived ones, and each feature by its shown name. It refers to the
/// dataset's tables.
[[nodiscard]] FilterScope scopeOf(const Dataset& data);

/// The same for a rule: no plain words, and no column that is unknown when a row comes. It may test
/// lists in files.
[[nodiscard]] FilterScope ruleScopeOf(const Dataset& data);

/// A condition that no rule could be is a FilterError.
void checkRule(const Dataset& data, std::string_view condition);

/// A term whose value is the feature's on every row: "Amount", "hour(created)".
[[nodiscard]] std::string termOf(const Dataset& data, const Feature& feature);

/// The same for `Dataset::times`; empty if there are none.
[[nodiscard]] std::string timeTermOf(const Dataset& data);

} // namespace fraudlens
