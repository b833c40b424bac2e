#pragma once

#include "core/learn/linear/float_rows.h"

#include <Eigen/Core>
#include <optional>

namespace fraudlens::linear {

/// A weighted loss over standardised rows, plus half the squared length of the coefficients. The
/// last coefficient is the intercept. Sums run over fixed parts, so threads change no bit.
class Objective {
public:
    /// The objective at one point.
    struct Slope {
        double value = 0;
        Eigen::VectorXd gradient;
    };

    /// Over all training rows.
    explicit Objective(const Problem& problem);

    [[nodiscard]] Eigen::Index size() const { return penalty_.size(); }
    [[nodiscard]] std::size_t rowCount() const { return rows_.size(); }

    /// Multiplies the penalty on the coefficients.
    void scalePenalty(double factor) { penalty_ *= factor; }

    /// The functions below refer to the point last given here.
    [[nodiscard]] Slope moveTo(const Eigen::VectorXd& point);

    /// How much of `step` from `start`, the last move, gives the least value. It needs no pass over
    /// the columns, and errs on the far side so that a hinge at the minimum is met.
    [[nodiscard]] double bestShareOf(const Eigen::VectorXd& start, const Eigen::VectorXd& step,
                                     double most = 1) const;

    /// Only its lower triangle is filled.
    [[nodiscard]] Eigen::MatrixXd hessian() const;
    /// These two are for a wide objective, whose Hessian takes more time and memory than products
    /// with it do.
    [[nodiscard]] Eigen::VectorXd hessianDiagonal();
    [[nodiscard]] Eigen::VectorXd hessianTimes(const Eigen::VectorXd& direction);
    [[nodiscard]] bool isWide() const { return size() > 150; }
    /// Moves `point`, the last move, to the least value along `step`, for the cost of one `moveTo`.
    [[nodiscard]] Slope moveAlong(Eigen::VectorXd& point, const Eigen::VectorXd& step);

    /// An estimate of this objective from at most about `rows` rows, weighed up. It favours those
    /// that bend the loss now, and those far enough out to do so after a step. Before any
    /// move it draws evenly from each class.
    [[nodiscard]] Objective standIn(std::size_t rows) const;

    /// Adds a linear term, so that the gradient at `point` becomes that of `slope`.
    void tiltToMatch(const Eigen::VectorXd& point, const Slope& slope);

private:
    using Block = Eigen::Ref<Eigen::MatrixXd>;

    Objective(const Problem& problem, std::vector<Row> rows);

    /// Adds up what `add(sum, block, first)` makes of each block of standardised rows.
    template <class Sum, class Add>
    [[nodiscard]] Sum sumOverBlocks(const Sum& zero, const Add& add) const;

    [[nodiscard]] Slope penalised(const Eigen::VectorXd& point, double loss,
                                  const Eigen::VectorXd& gradient) const;
    [[nodiscard]] Slope slopeFromMargins(const Eigen::VectorXd& point);
    [[nodiscard]] const FloatRows& floatRows();

    const Problem& problem_;
    Eigen::VectorXd penalty_;
    Eigen::VectorXd tilt_;
    std::vector<Row> rows_;
    /// For each row.
    Eigen::ArrayXd weights_;
    Eigen::ArrayXd signs_;
    Eigen::ArrayXd margins_;
    Eigen::ArrayXd earlierMargins_;
    Eigen::ArrayXd curvatures_;
    Eigen::ArrayXd squaredLengths_;
    std::optional<FloatRows> floatRows_;
    bool lengthsKnown_ = false;
};

} // namespace fraudlens::linear
