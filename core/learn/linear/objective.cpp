#include "core/learn/linear/objective.h"

#include "core/learn/common/chunks.h"

#include <algorithm>

namespace fraudlens::linear {
namespace {

/// For each row: the loss, and its first and second derivatives by the signed margin.
struct RowLosses {
    Eigen::ArrayXd value;
    Eigen::ArrayXd first;
    Eigen::ArrayXd second;
};

RowLosses logisticLosses(const Eigen::ArrayXd& margins) {
    const Eigen::ArrayXd tail = (-margins.abs().min(200)).exp();
    const Eigen::ArrayXd share = (1 + tail).inverse();
    return {(1 + tail).log() - margins.min(0), -share * (margins > 0).select(tail, 1),
            tail * share * share};
}

RowLosses hingeLosses(const Eigen::ArrayXd& margins) {
    const Eigen::ArrayXd shortfall = (1 - margins).max(0);
    return {shortfall.square(), -2 * shortfall, 2 * (shortfall > 0).cast<double>()};
}

RowLosses lossesAt(Loss loss, const Eigen::ArrayXd& margins) {
    return loss == Loss::Logistic ? logisticLosses(margins) : hingeLosses(margins);
}

} // namespace

Objective::Objective(const Problem& problem, std::vector<Row> rows)
    : problem_(problem), penalty_(Eigen::VectorXd::Ones(std::ssize(problem.scalings) + 1)),
      tilt_(Eigen::VectorXd::Zero(size())), rows_(std::move(rows)), weights_(rows_.size()),
      signs_(rows_.size()), curvatures_(Eigen::ArrayXd::Zero(rows_.size())),
      squaredLengths_(Eigen::ArrayXd::Ones(rows_.size())) {
    std::ranges::transform(rows_, signs_.data(),
                           [&](Row row) { return 2.0 * problem.view.labels[row] - 1; });
    // The SVM's intercept is penalised, as in LIBLINEAR: that makes its minimum unique.
    penalty_[size() - 1] = problem.loss == Loss::Logistic ? 0 : 1;
}

Objective::Objective(const Problem& problem)
    : Objective(problem, {problem.view.rows.begin(), problem.view.rows.end()}) {
    std::ranges::transform(rows_, weights_.data(), [&](Row row) {
        return problem.c * problem.view.classWeights[problem.view.labels[row]];
    });
}

template <class Sum, class Add>
Sum Objective::sumOverBlocks(const Sum& zero, const Add& add) const {
    const std::span<const Row> rows = rows_;
    constexpr std::size_t mostParts = 32;
    const std::size_t blockRows = std::clamp<std::size_t>(32000 / size(), 40, 1000);
    const std::size_t partRows = (rows.size() / (mostParts * blockRows) + 1) * blockRows;
    std::vector<Sum> sums((rows.size() + partRows - 1) / partRows, zero);
    forEachChunk(rows.size(), partRows, problem_.stop, [&](std::size_t begin, std::size_t end) {
        Eigen::MatrixXd block(std::min(blockRows, end - begin), size());
        block.col(size() - 1).setOnes();
        for (std::size_t first = begin; first < end; first += blockRows) {
            throwIfStopped(problem_.stop);
            const auto some = rows.subspan(first, std::min(blockRows, end - first));
            for (std::size_t column = 0; column < problem_.scalings.size(); ++column) {
                const Scaling scaling = problem_.scalings[column];
                // Runs this short end before the processor would begin to read ahead by itself.
                const NumberArray& next =
                    problem_.view.matrix[(column + 1) % problem_.scalings.size()].values;
                problem_.view.matrix[column].values.visit([&](const auto values) {
                    std::ranges::transform(
                        some, block.col(column).data(),
                        [=, ahead = next.bytes().data(), width = next.cellWidth()](Row row) {
                            __builtin_prefetch(ahead + row * width);
                            return scaling(values[row]);
                        });
                });
            }
            add(sums[begin / partRows], Block(block.topRows(some.size())), first);
        }
    });
    Sum total = zero;
    for (const Sum& sum : sums) {
        total += sum;
    }
    return total;
}

Objective::Slope Objective::moveTo(const Eigen::VectorXd& point) {
    margins_.swap(earlierMargins_);
    if (isWide()) {
        margins_ = floatRows().margins(point) * signs_;
        squaredLengths_ = floatRows().squaredLengths();
        return slopeFromMargins(point);
    }
    margins_.resize(weights_.size());
    // The loss rides along behind the gradient.
    const auto add = [&](Eigen::VectorXd& sum, const Block& block, std::size_t first) {
        const Eigen::Index count = block.rows();
        const auto signs = signs_.segment(first, count);
        const auto weights = weights_.segment(first, count);
        const Eigen::ArrayXd margins = (block * point).array() * signs;
        const RowLosses losses = lossesAt(problem_.loss, margins);
        const Eigen::VectorXd pulls = losses.first * signs * weights;
        sum.head(size()) += block.transpose() * pulls;
        sum[size()] += (losses.value * weights).sum();
        margins_.segment(first, count) = margins;
        curvatures_.segment(first, count) = losses.second * weights;
        if (!lengthsKnown_) {
            squaredLengths_.segment(first, count) = block.rowwise().squaredNorm();
        }
    };
    const auto sum = sumOverBlocks<Eigen::VectorXd>(Eigen::VectorXd::Zero(size() + 1), add);
    lengthsKnown_ = true;
    return penalised(point, sum[size()], sum.head(size()));
}

Objective::Slope Objective::penalised(const Eigen::VectorXd& point, double loss,
                                      const Eigen::VectorXd& gradient) const {
    const Eigen::VectorXd pull = penalty_.cwiseProduct(point);
    return {loss + (pull / 2 + tilt_).dot(point), gradient + pull + tilt_};
}

Objective::Slope Objective::moveAlong(Eigen::VectorXd& point, const Eigen::VectorXd& step) {
    // Where the classes can be separated, Newton's steps fall far short.
    constexpr double longest = 8;
    const Eigen::ArrayXd change = floatRows().margins(step) * signs_;
    earlierMargins_ = margins_;
    margins_ += change;
    const double share = bestShareOf(point, step, longest);
    margins_ = earlierMargins_ + share * change;
    point += share * step;
    return slopeFromMargins(point);
}

Objective::Slope Objective::slopeFromMargins(const Eigen::VectorXd& point) {
    const RowLosses losses = lossesAt(problem_.loss, margins_);
    curvatures_ = losses.second * weights_;
    return penalised(point, (losses.value * weights_).sum(),
                     floatRows().weightedSum(losses.first * signs_ * weights_));
}

double Objective::bestShareOf(const Eigen::VectorXd& start, const Eigen::VectorXd& step,
                              double most) const {
    constexpr std::size_t partRows = 4096;
    Eigen::VectorXd parts((rows_.size() + partRows - 1) / partRows);
    const auto rises = [&](double share) {
        forEachChunk(
            rows_.size(), partRows, problem_.stop, [&](std::size_t begin, std::size_t end) {
                const auto from = earlierMargins_.segment(begin, end - begin);
                const Eigen::ArrayXd change = margins_.segment(begin, end - begin) - from;
                parts[begin / partRows] = (lossesAt(problem_.loss, from + share * change).first *
                                           change * weights_.segment(begin, end - begin))
                                              .sum();
            });
        return parts.sum() + (penalty_.cwiseProduct(start + share * step) + tilt_).dot(step) >= 0;
    };
    double low = 0;
    double high = most;
    // A hinge is sharp, so it must be placed closely; the smooth loss forgives a rough length.
    const double precision = problem_.loss == Loss::Logistic ? 0.1 / most : 1e-7;
    while (high - low > precision * high && high > 1e-20) {
        const double middle = (low + high) / 2;
        (rises(middle) ? high : low) = middle;
    }
    return high;
}

Objective Objective::standIn(std::size_t rows) const {
    const double length = squaredLengths_.sum();
    const double positiveLength = (squaredLengths_ * signs_.max(0)).sum();
    const double perPositive = 0.2 * rows / positiveLength;
    const double perNegative = 0.2 * rows / std::max(length - positiveLength, 1.0);
    const double perBend = 0.6 * rows / std::max((curvatures_ * squaredLengths_).sum(), 1e-200);

    // Systematic sampling: a row is taken whenever the running chance, in 2^-32, carries over.
    std::vector<Row> taken;
    std::vector<double> weights;
    std::uint64_t running = 1U << 31U;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const double perLength =
            curvatures_[i] * perBend + (signs_[i] > 0 ? perPositive : perNegative);
        const double chance = std::min(1.0, squaredLengths_[i] * perLength);
        running += static_cast<std::int64_t>(chance * 0x1p32);
        if (running >> 32U != 0) {
            running &= 0xFFFFFFFFU;
            taken.push_back(rows_[i]);
            weights.push_back(weights_[i] / chance);
        }
    }
    Objective sample(problem_, std::move(taken));
    std::ranges::copy(weights, sample.weights_.data());
    return sample;
}

void Objective::tiltToMatch(const Eigen::VectorXd& point, const Slope& slope) {
    tilt_ += slope.gradient - moveTo(point).gradient;
}

Eigen::MatrixXd Objective::hessian() const {
    auto hessian = sumOverBlocks<Eigen::MatrixXd>(
        Eigen::MatrixXd::Zero(size(), size()),
        [&](Eigen::MatrixXd& sum, const Block& block, std::size_t first) {
            const Eigen::VectorXd roots = curvatures_.segment(first, block.rows()).sqrt();
            const Eigen::MatrixXd scaled = roots.asDiagonal() * block;
            sum.selfadjointView<Eigen::Lower>().rankUpdate(scaled.transpose());
        });
    hessian.diagonal() += penalty_;
    return hessian;
}

const FloatRows& Objective::floatRows() {
    return floatRows_ ? *floatRows_ : floatRows_.emplace(problem_, rows_);
}

Eigen::VectorXd Objective::hessianDiagonal() {
    return penalty_ + floatRows().diagonal(curvatures_);
}

Eigen::VectorXd Objective::hessianTimes(const Eigen::VectorXd& direction) {
    return penalty_.cwiseProduct(direction) + floatRows().times(curvatures_, direction);
}

} // namespace fraudlens::linear
