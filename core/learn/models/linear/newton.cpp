#include "core/learn/models/linear/newton.h"

#include <Eigen/Cholesky>

#include <utility>

namespace fraudlens::linear {
namespace {

/// Past this, the Hessian takes more time and memory than products with it do.
constexpr Eigen::Index widestFactorised = 400;

/// Keeps the Hessian definite when no row bends the loss and the intercept has no penalty.
constexpr double leastCurvature = 1e-10;

Eigen::VectorXd factorisedStep(const Objective& objective, const Eigen::VectorXd& gradient,
                               std::size_t sampleRows) {
    Eigen::MatrixXd hessian = objective.roughHessian(sampleRows);
    hessian.diagonal().array() = hessian.diagonal().array() * (1 + 1e-13) + leastCurvature;
    return Eigen::LDLT<Eigen::Ref<Eigen::MatrixXd>>(hessian).solve(-gradient);
}

Eigen::VectorXd conjugateGradientStep(const Objective& objective, const Eigen::VectorXd& gradient) {
    constexpr int mostProducts = 200;
    // The plain diagonal is a poor preconditioner with many rare columns; a little of it helps.
    const Eigen::VectorXd scale = (1 + 0.01 * objective.hessianDiagonal().array()).inverse();
    Eigen::VectorXd step = Eigen::VectorXd::Zero(gradient.size());
    Eigen::VectorXd residual = -gradient;
    Eigen::VectorXd direction = scale.cwiseProduct(residual);
    double error = residual.dot(direction);
    const double enough = error / 100;
    for (int product = 0; product < mostProducts && error > enough; ++product) {
        const Eigen::VectorXd bent = objective.hessianTimes(direction) + leastCurvature * direction;
        const double length = error / direction.dot(bent);
        step += length * direction;
        residual -= length * bent;
        const Eigen::VectorXd scaled = scale.cwiseProduct(residual);
        const double before = std::exchange(error, residual.dot(scaled));
        direction = scaled + error / before * direction;
    }
    return step;
}

} // namespace

Eigen::VectorXd minimise(Objective& objective, Eigen::VectorXd start, double tolerance) {
    constexpr int mostSteps = 500;
    constexpr double shortestLength = 1e-14;
    Eigen::VectorXd point = std::move(start);
    Objective::Slope here = objective.moveTo(point);
    std::size_t sampleRows = 8192;
    for (int count = 0; count < mostSteps; ++count) {
        const Eigen::VectorXd step = objective.size() <= widestFactorised
                                         ? factorisedStep(objective, here.gradient, sampleRows)
                                         : conjugateGradientStep(objective, here.gradient);
        const double descent = -here.gradient.dot(step);
        if (!(descent > tolerance * here.value)) {
            return descent > 0 ? point + step : point;
        }
        double length = 1;
        Objective::Slope there = objective.moveTo(point + step);
        while (!(there.value <= here.value - 1e-4 * length * descent)) {
            // To the lowest point of the parabola through what is known.
            const double excess = there.value - here.value + length * descent;
            length *= std::max(0.1, std::min(0.5, length * descent / (2 * excess)));
            if (length < shortestLength) {
                return point;
            }
            there = objective.moveTo(point + length * step);
        }
        point += length * step;
        here = std::move(there);
        // A slow descent may be the sample's fault.
        sampleRows += count >= 8 && sampleRows < (1U << 26U) ? sampleRows / 4 : 0;
    }
    return point;
}

} // namespace fraudlens::linear
