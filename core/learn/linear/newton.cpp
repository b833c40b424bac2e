#include "core/learn/linear/newton.h"

#include <Eigen/Cholesky>

#include <utility>

namespace fraudlens::linear {
namespace {

/// Keeps the Hessian definite when no row bends the loss and the intercept has no penalty.
constexpr double leastCurvature = 1e-10;

Eigen::VectorXd factorisedStep(const Objective& objective, const Eigen::VectorXd& gradient) {
    Eigen::MatrixXd hessian = objective.hessian();
    hessian.diagonal().array() = hessian.diagonal().array() * (1 + 1e-13) + leastCurvature;
    return Eigen::LDLT<Eigen::Ref<Eigen::MatrixXd>>(hessian).solve(-gradient);
}

Eigen::VectorXd conjugateGradientStep(Objective& objective, const Eigen::VectorXd& gradient) {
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

/// A descent ends when a step promises less than either share.
struct Patience {
    int steps = 0;
    double ofValue = 0;
    double ofFirstPromise = 0;
};

/// Follows `stepFrom(point, slope)`, shortening any step that overshoots.
template <class StepFrom>
Eigen::VectorXd descend(Objective& objective, Eigen::VectorXd point, const Patience& patience,
                        const StepFrom& stepFrom) {
    Objective::Slope here = objective.moveTo(point);
    double firstPromise = 0;
    for (int count = 0; count < patience.steps; ++count) {
        const Eigen::VectorXd step = stepFrom(point, here);
        const double promise = -here.gradient.dot(step);
        firstPromise = count == 0 ? promise : firstPromise;
        if (!(promise > std::max(patience.ofValue * std::abs(here.value),
                                 patience.ofFirstPromise * firstPromise))) {
            return promise > 0 ? point + step : point;
        }
        if (objective.isWide()) {
            const double before = std::exchange(here, objective.moveAlong(point, step)).value;
            if (!(here.value < before)) {
                return point;
            }
            continue;
        }
        double length = 1;
        Objective::Slope there = objective.moveTo(point + step);
        if (!(there.value <= here.value - 1e-4 * promise)) {
            length = objective.bestShareOf(point, step);
            there = objective.moveTo(point + length * step);
            if (!(there.value < here.value)) {
                return point; // Rounding hides whatever is left.
            }
        }
        point += length * step;
        here = std::move(there);
    }
    return point;
}

Eigen::VectorXd newton(Objective& objective, const Eigen::VectorXd& start,
                       const Patience& patience) {
    return descend(objective, start, patience, [&](const auto&, const Objective::Slope& slope) {
        return !objective.isWide() ? factorisedStep(objective, slope.gradient)
                                   : conjugateGradientStep(objective, slope.gradient);
    });
}

/// Where the classes can be separated, as in most wide tables, Newton's method lets go of rows too
/// early and then creeps from hinge to hinge. Relaxing a heavy penalty by stages keeps hold of
/// them.
Eigen::VectorXd hingeStart(Objective& objective, double c) {
    constexpr double relaxation = 4;
    double excess = 1;
    while (excess < c * objective.size()) {
        excess *= relaxation;
    }
    objective.scalePenalty(excess);
    Eigen::VectorXd point = Eigen::VectorXd::Zero(objective.size());
    while (excess > 1) {
        point = newton(objective, point, {.steps = 20, .ofValue = 1e-3});
        objective.scalePenalty(1 / relaxation);
        excess /= relaxation;
    }
    return point;
}

} // namespace

Eigen::VectorXd solve(const Problem& problem) {
    Objective all(problem);
    const Eigen::VectorXd origin = Eigen::VectorXd::Zero(all.size());
    std::size_t sampleRows =
        std::max<std::size_t>({8192, 200 * problem.scalings.size(), all.rowCount() / 32});
    if (all.rowCount() <= 2 * sampleRows) {
        const std::size_t positives = std::ranges::count(
            problem.view.rows, 1, [&](Row row) { return problem.view.labels[row]; });
        const std::size_t rarer = std::min(positives, all.rowCount() - positives);
        const bool wideHinge =
            problem.loss == Loss::SquaredHinge &&
            (all.rowCount() < 8 * problem.scalings.size() || 2 * rarer < problem.scalings.size());
        // The step that follows a promise this small leaves no more than the rounding of floats.
        const bool smoothInFloats = all.isWide() && problem.loss == Loss::Logistic;
        return newton(all, wideHinge ? hingeStart(all, problem.c) : origin,
                      {.steps = 500, .ofValue = smoothInFloats ? 1e-7 : 1e-9});
    }

    // Reading every row is the cost. So a sample proposes each step, and all rows supply the
    // gradient and judge the step: the minimum is theirs, and takes a handful of passes.
    Objective firstSample = all.standIn(2 * sampleRows);
    const Eigen::VectorXd start = newton(firstSample, origin, {.steps = 30, .ofValue = 1e-2});
    int steps = 0;
    return descend(all, start, {.steps = 200, .ofValue = 1e-9},
                   [&](const Eigen::VectorXd& point, const Objective::Slope& slope) {
                       // A slow descent is the sample's fault.
                       sampleRows *= ++steps > 4 && sampleRows < 16 * all.rowCount() ? 2 : 1;
                       Objective sample = all.standIn(sampleRows);
                       sample.tiltToMatch(point, slope);
                       const Patience patience{
                           .steps = 12, .ofValue = 1e-9, .ofFirstPromise = 1e-2};
                       return Eigen::VectorXd(newton(sample, point, patience) - point);
                   });
}

} // namespace fraudlens::linear
