#pragma once

#include "core/roles/findings.h"

namespace fraudlens {

/// Those about the files themselves: sheets, skipped lines, second files and damaged cells.
[[nodiscard]] std::vector<Finding> sourceFindings(const Table& table);

} // namespace fraudlens
