#pragma once

#include "core/learn/linear/objective.h"

namespace fraudlens::linear {

/// The weights and then the intercept, solved by Newton's method.
[[nodiscard]] Eigen::VectorXd solve(const Problem& problem);

} // namespace fraudlens::linear
