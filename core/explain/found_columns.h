#pragma once

#include "core/features/dataset.h"
#include "core/fitting/found_feature.h"

namespace fraudlens {

/// A found feature as a formula, with any table that it learned written out.
[[nodiscard]] NewColumn asNewColumn(const Dataset& data, const FoundFeature& found);

} // namespace fraudlens
