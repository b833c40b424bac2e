#pragma once

#include "core/learn/models/linear/objective.h"

namespace fraudlens::linear {

/// Newton's method from `start`, until a step would lower the objective by less than `tolerance`
/// of its value.
[[nodiscard]] Eigen::VectorXd minimise(Objective& objective, Eigen::VectorXd start,
                                       double tolerance);

} // namespace fraudlens::linear
