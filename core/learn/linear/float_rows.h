#pragma once

#include "core/learn/linear/problem.h"

#include <Eigen/Core>

namespace fraudlens::linear {

/// The standardised rows X, with a 1 for the intercept, for the many products that a wide problem
/// takes. In `float` they are half the reading, and a score moves by about 10⁻⁵.
class FloatRows {
public:
    FloatRows(const Problem& problem, std::span<const Row> rows);

    [[nodiscard]] const Eigen::ArrayXd& squaredLengths() const { return squaredLengths_; }

    /// X·point, and Xᵀ·weights.
    [[nodiscard]] Eigen::ArrayXd margins(const Eigen::VectorXd& point) const;
    [[nodiscard]] Eigen::VectorXd weightedSum(const Eigen::ArrayXd& weights) const;

    /// Both of Xᵀ·diag(curvatures)·X.
    [[nodiscard]] Eigen::VectorXd diagonal(const Eigen::ArrayXd& curvatures) const;
    [[nodiscard]] Eigen::VectorXd times(const Eigen::ArrayXd& curvatures,
                                        const Eigen::VectorXd& direction) const;

private:
    [[nodiscard]] std::span<const float> row(std::size_t place) const;
    [[nodiscard]] Eigen::VectorXf padded(const Eigen::VectorXd& vector) const;
    /// Calls `add(sum, place, weight)` for the rows that have any weight.
    template <class Add>
    [[nodiscard]] Eigen::VectorXd sumOverRows(const Eigen::ArrayXd& weights, const Add& add) const;

    Eigen::Index size_;
    Eigen::MatrixXf rows_; ///< Each is a column here, padded with zeros.
    Eigen::ArrayXd squaredLengths_;
    std::stop_token stop_;
};

} // namespace fraudlens::linear
