#pragma once

#include "core/learn/contract/learner.h"

#include <algorithm>

namespace fraudlens {

/// The negative training rows and the positive ones, each ascending.
using ClassRows = std::array<std::vector<Row>, 2>;

[[nodiscard]] ClassRows rowsByClass(const TrainingView& view);

/// Measures values from a centre, in standard deviations.
struct Scaling {
    double centre = 0;
    double factor = 0; ///< 0 for a constant column, which then has no effect.

    /// Halves first, as the difference of two finite numbers can overflow.
    [[nodiscard]] double between(double value, double other) const {
        return (value * 0.5 - other * 0.5) * (factor * 2);
    }

    /// Always finite for a training value; a new value may give an infinity, but never NaN.
    [[nodiscard]] double operator()(double value) const { return between(value, centre); }
};

inline constexpr double largestScalingFactor = 1e300;

/// One column over the training rows. Every figure is finite, however large the values are.
struct Moments {
    std::array<double, 2> classMeans{};
    Scaling standard; ///< Its deviation divides by n.
};

[[nodiscard]] std::vector<Moments> columnMoments(const Matrix& matrix, const ClassRows& rows,
                                                 const std::stop_token& stop);

} // namespace fraudlens
