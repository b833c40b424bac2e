#pragma once

#include <string>
#include <vector>

namespace fraudlens {

/// Lines of cells, ready to show; the first line is the header.
using Grid = std::vector<std::vector<std::string>>;

[[nodiscard]] Grid transposed(const Grid& grid);

/// Aligned for a terminal: the first column to the left, the others to the right.
[[nodiscard]] std::string gridText(const Grid& grid);

} // namespace fraudlens
