#include "core/learn/linear/float_rows.h"

#include "core/base/posix/huge_pages.h"
#include "core/learn/common/chunks.h"
#include "core/learn/linear/products.h"

namespace fraudlens::linear {

FloatRows::FloatRows(const Problem& problem, std::span<const Row> rows)
    : size_(std::ssize(problem.scalings) + 1),
      rows_((size_ + productStrands - 1) / productStrands * productStrands, rows.size()),
      squaredLengths_(rows.size()), stop_(problem.stop) {
    preferHugePages(rows_.data(), rows_.size() * sizeof(float));
    constexpr std::size_t columnsTogether = 16;
    const std::size_t columns = problem.scalings.size();
    forEachChunk(rows.size(), 256, stop_, [&](std::size_t begin, std::size_t end) {
        for (std::size_t first = 0; first < columns; first += columnsTogether) {
            const std::size_t last = std::min(columns, first + columnsTogether);
            for (std::size_t place = begin; place < end; ++place) {
                for (std::size_t column = first; column < last; ++column) {
                    rows_(column, place) = static_cast<float>(
                        problem.scalings[column](problem.view.matrix[column].values[rows[place]]));
                }
            }
        }
        rows_.block(size_, begin, rows_.rows() - size_, end - begin).setZero();
        rows_.row(columns).segment(begin, end - begin).setOnes();
        for (std::size_t place = begin; place < end; ++place) {
            squaredLengths_[place] = dotProduct(row(place), row(place).data());
        }
    });
}

std::span<const float> FloatRows::row(std::size_t place) const {
    return {rows_.col(place).data(), static_cast<std::size_t>(rows_.rows())};
}

Eigen::VectorXf FloatRows::padded(const Eigen::VectorXd& vector) const {
    Eigen::VectorXf floats = Eigen::VectorXf::Zero(rows_.rows());
    floats.head(size_) = vector.cast<float>();
    return floats;
}

template <class Add>
Eigen::VectorXd FloatRows::sumOverRows(const Eigen::ArrayXd& weights, const Add& add) const {
    constexpr Eigen::Index parts = 16;
    const double least = std::max(1e-12 * weights.abs().maxCoeff(), 1e-25);
    const std::size_t partRows = rows_.cols() / parts + 1;
    Eigen::MatrixXf sums = Eigen::MatrixXf::Zero(rows_.rows(), parts);
    forEachChunk(rows_.cols(), partRows, stop_, [&](std::size_t begin, std::size_t end) {
        for (std::size_t place = begin; place < end; ++place) {
            if (std::abs(weights[place]) > least) {
                add(sums.col(begin / partRows), place, static_cast<float>(weights[place]));
            }
        }
    });
    return sums.topRows(size_).cast<double>().rowwise().sum();
}

Eigen::ArrayXd FloatRows::margins(const Eigen::VectorXd& point) const {
    const Eigen::VectorXf along = padded(point);
    Eigen::ArrayXd margins(rows_.cols());
    forEachChunk(rows_.cols(), 128, stop_, [&](std::size_t begin, std::size_t end) {
        for (std::size_t place = begin; place < end; ++place) {
            margins[place] = dotProduct(row(place), along.data());
        }
    });
    return margins;
}

Eigen::VectorXd FloatRows::weightedSum(const Eigen::ArrayXd& weights) const {
    return sumOverRows(weights, [&](auto sum, std::size_t place, float weight) {
        addMultiple(sum.data(), weight, row(place));
    });
}

Eigen::VectorXd FloatRows::diagonal(const Eigen::ArrayXd& curvatures) const {
    return sumOverRows(curvatures, [&](auto sum, std::size_t place, float curvature) {
        sum += curvature * rows_.col(place).cwiseAbs2();
    });
}

Eigen::VectorXd FloatRows::times(const Eigen::ArrayXd& curvatures,
                                 const Eigen::VectorXd& direction) const {
    const double length = direction.norm();
    const Eigen::VectorXf along = padded(direction / length);
    return length * sumOverRows(curvatures, [&](auto sum, std::size_t place, float curvature) {
               addMultiple(sum.data(), curvature * dotProduct(row(place), along.data()),
                           row(place));
           });
}

} // namespace fraudlens::linear
