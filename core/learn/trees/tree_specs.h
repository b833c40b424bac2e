#pragma once

#include "core/learn/contract/model_spec.h"
#include "core/learn/trees/tree.h"

namespace fraudlens {

// CART, and its ensembles: bagging, the random forest and extremely randomised trees.
[[nodiscard]] ModelSpec cartSpec();
[[nodiscard]] ModelSpec baggingSpec();
[[nodiscard]] ModelSpec forestSpec();
[[nodiscard]] ModelSpec extraTreesSpec();

/// Of a model that one of these made.
[[nodiscard]] std::span<const trees::Tree> treesOf(const Model& model);

} // namespace fraudlens
