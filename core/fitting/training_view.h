#pragma once

#include "core/fitting/recipe.h"

namespace fraudlens {

/// The fitting with its rows encoded, unless they are already. It learns from those rows alone how
/// to fill and encode the features.
[[nodiscard]] Fitting withEncoding(Fitting fitting, bool useLabels);

} // namespace fraudlens
