#pragma once

#include "core/features/feature.h"

#include <string>
#include <vector>

namespace fraudlens {

enum class InputKind {
    Value,     ///< The number itself, or `fill` where it is missing.
    IsMissing, ///< 1 where the feature is missing, else 0.
    /// 1 where the category is `levels[0]`, else 0. Of two levels, any third gets `fill`.
    IsLevel,
    LevelValue ///< A number learned for each of `levels`; `fill` for any other.
};

/// How one matrix column is made from a feature. A missing category is the level "".
struct Input {
    FeatureSpec feature;
    InputKind kind = InputKind::Value;
    double fill = 0;
    std::vector<std::string> levels;
    std::vector<double> levelValues;
};

} // namespace fraudlens
