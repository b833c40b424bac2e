#pragma once

#include "core/learn/model_spec.h"

namespace fraudlens {

[[nodiscard]] ModelSpec cartSpec();
[[nodiscard]] ModelSpec baggingSpec();
[[nodiscard]] ModelSpec forestSpec();
[[nodiscard]] ModelSpec extraTreesSpec();

} // namespace fraudlens
