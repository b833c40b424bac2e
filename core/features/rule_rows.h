#pragma once

#include "core/features/dataset.h"

namespace fraudlens {

/// The rows on which a rule fires. A fault in it is a FilterError.
[[nodiscard]] RowSet ruleRows(const Dataset& data, const std::string& rule);

/// Whether it tests a list in a file without knowing when each value was listed.
[[nodiscard]] bool testsUndatedList(const Dataset& data, const std::string& rule);

} // namespace fraudlens
