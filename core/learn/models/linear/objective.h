#pragma once

#include "core/learn/models/moments.h"

#include <Eigen/Core>

namespace fraudlens::linear {

enum class Loss { Logistic, SquaredHinge };

/// A weighted loss over standardised rows, plus half the squared length of the coefficients. The
/// last coefficient is the intercept. Sums run over fixed parts, so threads change no bit.
class Objective {
public:
    struct Terms {
        Loss loss = Loss::Logistic;
        std::array<double, 2> classWeights{1, 1}; ///< C is a factor of both.
        double interceptPenalty = 0;
    };

    /// The objective at one point.
    struct Slope {
        double value = 0;
        Eigen::VectorXd gradient;
    };

    Objective(const TrainingView& view, std::span<const Row> rows,
              std::span<const Scaling> scalings, const Terms& terms, std::stop_token stop);

    [[nodiscard]] Eigen::Index size() const { return penalty_.size(); }

    /// The Hessian's functions refer to the point last given here.
    [[nodiscard]] Slope moveTo(const Eigen::VectorXd& point);

    /// The lower triangle, estimated from about `rows` of the rows that bend the loss most. It only
    /// steers the steps: the minimum is that of all rows.
    [[nodiscard]] Eigen::MatrixXd roughHessian(std::size_t rows) const;

    [[nodiscard]] Eigen::VectorXd hessianDiagonal() const;
    [[nodiscard]] Eigen::VectorXd hessianTimes(const Eigen::VectorXd& direction) const;

private:
    using Block = Eigen::Ref<Eigen::MatrixXd>;

    /// Adds up what `add(sum, block, first)` makes of each block of `rows`, standardised.
    template <class Sum, class Add>
    [[nodiscard]] Sum sumOver(std::span<const Row> rows, const Sum& zero, const Add& add) const;

    const TrainingView& view_;
    std::span<const Row> rows_;
    std::span<const Scaling> scalings_;
    Terms terms_;
    std::stop_token stop_;
    Eigen::VectorXd penalty_;
    Eigen::ArrayXd curvatures_; ///< For each row.
    Eigen::ArrayXd squaredLengths_;
    bool lengthsKnown_ = false;
};

} // namespace fraudlens::linear
