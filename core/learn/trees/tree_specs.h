#pragma once

#include "core/learn/contract/model_spec.h"

namespace fraudlens {

[[nodiscard]] ModelSpec cartSpec();
[[nodiscard]] ModelSpec baggingSpec();
[[nodiscard]] ModelSpec forestSpec();
[[nodiscard]] ModelSpec extraTreesSpec();

} // namespace fraudlens
