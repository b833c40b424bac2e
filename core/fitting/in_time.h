#pragma once

#include "core/fitting/recipe.h"

namespace fraudlens {

struct HistoryUse {
    bool wanted = true;
    bool withLabels = true; ///< Whether the learner may see labels at all.
};

/// Fits on what was known when the fit would have been made. Of the history features it takes
/// those that the validation allows, that tell the classes apart, and whose windows are full in
/// most of the rows; the rows before that are left out. It judges by the training rows alone.
[[nodiscard]] RecipePtr inTime(RecipePtr inner, HistoryUse use);

} // namespace fraudlens
