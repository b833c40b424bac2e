#include "core/learn/models/linear/objective.h"

#include "core/learn/models/chunks.h"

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

} // namespace

Objective::Objective(const TrainingView& view, std::span<const Row> rows,
                     std::span<const Scaling> scalings, const Terms& terms, std::stop_token stop)
    : view_(view), rows_(rows), scalings_(scalings), terms_(terms), stop_(std::move(stop)),
      penalty_(Eigen::VectorXd::Ones(std::ssize(scalings) + 1)), curvatures_(rows.size()),
      squaredLengths_(rows.size()) {
    penalty_[size() - 1] = terms.interceptPenalty;
}

template <class Sum, class Add>
Sum Objective::sumOver(std::span<const Row> rows, const Sum& zero, const Add& add) const {
    constexpr std::size_t mostParts = 32;
    const std::size_t blockRows = std::clamp<std::size_t>(65536 / size(), 32, 512);
    const std::size_t partRows = (rows.size() / (mostParts * blockRows) + 1) * blockRows;
    std::vector<Sum> sums((rows.size() + partRows - 1) / partRows, zero);
    forEachChunk(rows.size(), partRows, stop_, [&](std::size_t begin, std::size_t end) {
        Eigen::MatrixXd block(std::min(blockRows, end - begin), size());
        block.col(size() - 1).setOnes();
        for (std::size_t first = begin; first < end; first += blockRows) {
            throwIfStopped(stop_);
            const auto some = rows.subspan(first, std::min(blockRows, end - first));
            for (std::size_t column = 0; column < scalings_.size(); ++column) {
                const auto values = view_.matrix[column].values;
                const Scaling scaling = scalings_[column];
                std::ranges::transform(some, block.col(column).data(),
                                       [=](Row row) { return scaling(values[row]); });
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
    // The loss rides along behind the gradient.
    const auto add = [&](Eigen::VectorXd& sum, const Block& block, std::size_t first) {
        const Eigen::Index count = block.rows();
        Eigen::ArrayXd signs(count);
        Eigen::ArrayXd weights(count);
        for (Eigen::Index i = 0; i < count; ++i) {
            const std::uint8_t label = view_.labels[rows_[first + i]];
            signs[i] = 2.0 * label - 1;
            weights[i] = terms_.classWeights[label];
        }
        const Eigen::ArrayXd margins = (block * point).array() * signs;
        const RowLosses losses =
            terms_.loss == Loss::Logistic ? logisticLosses(margins) : hingeLosses(margins);
        const Eigen::VectorXd pulls = losses.first * signs * weights;
        sum.head(size()) += block.transpose() * pulls;
        sum[size()] += (losses.value * weights).sum();
        curvatures_.segment(first, count) = losses.second * weights;
        if (!lengthsKnown_) {
            squaredLengths_.segment(first, count) = block.rowwise().squaredNorm();
        }
    };
    const auto sum = sumOver<Eigen::VectorXd>(rows_, Eigen::VectorXd::Zero(size() + 1), add);
    lengthsKnown_ = true;
    const Eigen::VectorXd pull = penalty_.cwiseProduct(point);
    return {sum[size()] + pull.dot(point) / 2, sum.head(size()) + pull};
}

Eigen::MatrixXd Objective::roughHessian(std::size_t rows) const {
    // Systematic sampling: a row is taken whenever the running importance passes another step.
    const double step = rows_.size() <= rows ? 0 : (curvatures_ * squaredLengths_).sum() / rows;
    std::vector<Row> taken;
    std::vector<double> roots;
    double running = step / 2;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const double importance = curvatures_[i] * squaredLengths_[i];
        running += std::min(importance, step);
        if (running >= step && importance > 0) {
            running -= step;
            taken.push_back(rows_[i]);
            roots.push_back(std::sqrt(std::max(importance, step) / squaredLengths_[i]));
        }
    }
    auto hessian = sumOver<Eigen::MatrixXd>(
        taken, Eigen::MatrixXd::Zero(size(), size()),
        [&](Eigen::MatrixXd& sum, const Block& block, std::size_t first) {
            const Eigen::MatrixXd scaled =
                Eigen::Map<const Eigen::VectorXd>(&roots[first], block.rows()).asDiagonal() * block;
            sum.selfadjointView<Eigen::Lower>().rankUpdate(scaled.transpose());
        });
    hessian.diagonal() += penalty_;
    return hessian;
}

Eigen::VectorXd Objective::hessianDiagonal() const {
    return penalty_ + sumOver<Eigen::VectorXd>(
                          rows_, Eigen::VectorXd::Zero(size()),
                          [&](Eigen::VectorXd& sum, const Block& block, std::size_t first) {
                              const auto curvatures = curvatures_.segment(first, block.rows());
                              for (Eigen::Index column = 0; column < size(); ++column) {
                                  sum[column] +=
                                      (block.col(column).array().square() * curvatures).sum();
                              }
                          });
}

Eigen::VectorXd Objective::hessianTimes(const Eigen::VectorXd& direction) const {
    return penalty_.cwiseProduct(direction) +
           sumOver<Eigen::VectorXd>(
               rows_, Eigen::VectorXd::Zero(size()),
               [&](Eigen::VectorXd& sum, const Block& block, std::size_t first) {
                   const Eigen::VectorXd bent =
                       (block * direction).array() * curvatures_.segment(first, block.rows());
                   sum += block.transpose() * bent;
               });
}

} // namespace fraudlens::linear
