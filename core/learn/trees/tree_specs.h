#pragma once

#include "core/learn/contract/model_spec.h"

namespace fraudlens {

// CART, and its ensembles: bagging, the random forest and extremely randomised trees.
[[nodiscard]] ModelSpec cartSpec();
[[nodiscard]] ModelSpec baggingSpec();
[[nodiscard]] ModelSpec forestSpec();
[[nodiscard]] ModelSpec extraTreesSpec();

} // namespace fraudlens
