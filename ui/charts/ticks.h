#pragma once

#include "ui/charts/chart_spec.h"

namespace fraudlens {

/// The axis's names, or else about `wanted` round values within it, ascending.
[[nodiscard]] std::vector<Tick> makeTicks(const Axis& axis, double wanted);

} // namespace fraudlens
