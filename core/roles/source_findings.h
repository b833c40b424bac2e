#pragma once

#include "core/roles/findings.h"

namespace fraudlens {

/// Those about the files themselves: sheets, skipped lines, second files and damaged cells.
[[nodiscard]] std::vector<Finding> sourceFindings(const Table& table);

/// Those of them that say which sheets, lines and columns were read.
[[nodiscard]] std::vector<Finding> layoutFindings(const Table& table);

} // namespace fraudlens
