#pragma once

#include "core/learn/common/moments.h"

namespace fraudlens::linear {

enum class Loss { Logistic, SquaredHinge };

struct Problem {
    const TrainingView& view;
    std::span<const Scaling> scalings;
    Loss loss;
    double c;
    std::stop_token stop;
};

} // namespace fraudlens::linear
