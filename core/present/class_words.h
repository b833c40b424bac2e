#pragma once

#include "core/base/grid.h"
#include "core/workflow/each_class.h"

namespace fraudlens {

/// A line for each class with each entry's AP, then their mean.
[[nodiscard]] Grid classGrid(const EachClass& all);
/// The true classes down, and across those that scored highest.
[[nodiscard]] Grid takenForGrid(const EachClass& all, std::size_t entry);
/// The validation, and the classes that are too small for it.
[[nodiscard]] std::string classSentence(const EachClass& all);

} // namespace fraudlens
