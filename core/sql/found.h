#pragma once

#include "core/fitting/found_feature.h"
#include "core/sql/cells.h"

#include <functional>

namespace fraudlens::sql {

/// A name for the found feature's value. `sourceTerm` gives one for a feature that it is made from.
[[nodiscard]] std::string
foundTerm(Cells& cells, const FoundFeature& found,
          const std::function<std::string(const FeatureSpec&)>& sourceTerm);

} // namespace fraudlens::sql
