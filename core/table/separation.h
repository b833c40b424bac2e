#pragma once

#include "core/base/number_array.h"
#include "core/base/row.h"

#include <array>
#include <span>
#include <vector>

namespace fraudlens {

/// Rows of the negatives, then of the positives.
using ClassRows = std::array<std::vector<Row>, 2>;

/// Up to `most` rows of each class, spread over the table. Other labels than 0 and 1 are left out.
[[nodiscard]] ClassRows sampleClasses(std::span<const std::uint8_t> labels, std::size_t most);

/// The Kolmogorov–Smirnov distance between the classes. Missing values rank below all others.
[[nodiscard]] double separationOf(const NumberArray& numbers, const ClassRows& rows);

/// The same for a category, with its values ranked by their share of positives. Rare values are
/// pooled, or any column of names would seem to part the classes.
[[nodiscard]] double separationOf(std::span<const std::uint32_t> codes, const ClassRows& rows);

} // namespace fraudlens
