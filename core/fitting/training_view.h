#pragma once

#include "core/fitting/recipe.h"

namespace fraudlens {

/// Learns from the fitting's rows alone how to fill and encode its features, and applies that.
[[nodiscard]] TrainingView makeTrainingView(const Fitting& fitting, bool useLabels);

} // namespace fraudlens
