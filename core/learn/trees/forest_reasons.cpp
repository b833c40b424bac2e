// Path-dependent TreeSHAP in its integral form. For one leaf, let z be the share of the training
// weight that passes a feature's cuts on the way there, and o be 1 if the row passes them all, else
// 0. With f(t) = z (1 - t) + o t, the leaf gives that feature
//
//     score * (o - z) * integral from 0 to 1 of the product of the other features' f(t).
//
// The integrand is a polynomial, so Gauss-Legendre points give the integral exactly, and unlike the
// usual recurrence they lose no precision in deep trees.

#include "core/learn/common/chunks.h"
#include "core/learn/trees/forest.h"

#include <Eigen/Core>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <numbers>
#include <utility>

namespace fraudlens::trees {
namespace {

struct QuadraturePoint {
    double t;
    double weight;
};

/// Exact on [0, 1] for polynomials of a degree below `2 * count`.
std::vector<QuadraturePoint> gaussLegendre(std::size_t count) {
    const auto n = static_cast<double>(count);
    std::vector<QuadraturePoint> points;
    for (std::size_t root = 0; root < count; ++root) {
        double x = std::cos(std::numbers::pi * (static_cast<double>(root) + 0.75) / (n + 0.5));
        double slope = 0;
        for (int newtonStep = 0; newtonStep < 8; ++newtonStep) {
            double value = 1;
            double previous = 0;
            for (std::size_t degree = 1; degree <= count; ++degree) {
                const auto k = static_cast<double>(degree);
                previous = std::exchange(value, ((2 * k - 1) * x * value - (k - 1) * previous) / k);
            }
            slope = n * (x * value - previous) / (x * x - 1);
            x -= value / slope;
        }
        points.push_back({(1 + x) / 2, 1 / ((1 - x * x) * slope * slope)});
    }
    return points;
}

/// Enough for the tree's longest path. 128 points are exact for 256 features on one, and right to
/// rounding for thousands.
std::span<const QuadraturePoint> pointsFor(const Tree& tree, std::size_t features) {
    constexpr std::size_t most = 128;
    static std::array<std::pair<std::once_flag, std::vector<QuadraturePoint>>, most + 1> known;
    std::vector<std::uint32_t> depths(tree.nodes.size());
    for (std::size_t node = 0; node < depths.size(); ++node) {
        if (const std::uint32_t left = tree.nodes[node].left; left != 0) {
            depths[left] = depths[left + 1] = depths[node] + 1;
        }
    }
    const std::size_t count =
        std::min(most, (std::min<std::size_t>(features, std::ranges::max(depths)) + 1) / 2);
    std::call_once(known[count].first, [count] { known[count].second = gaussLegendre(count); });
    return known[count].second;
}

/// Takes some rows through a tree together. At an edge each is in one of three states, so the
/// divisions are shared and the rest is vector arithmetic.
class TreeExplainer {
public:
    /// `values` has a column for each feature.
    explicit TreeExplainer(const Eigen::ArrayXXd& values)
        : values_(values), lastSteps_(values.cols()), credit_(values.rows()) {}

    /// Each edge is credited with the change that it makes to its feature's (o - z) / f(t), times
    /// the sum of score * product over the leaves below it. Along a path those changes telescope.
    void add(const Tree& tree, Eigen::ArrayXXd& contributions) {
        tree_ = &tree;
        points_ = pointsFor(tree, values_.cols());
        depth_ = 0;
        PathStep& root = startStep({});
        root.passes.setOnes();
        root.products.leftCols(points_.size()).setOnes();
        root.sums.leftCols(points_.size()).setZero();
        while (true) {
            Edge& edge = path_[depth_].edge;
            if (!tree.nodes[edge.node].isLeaf() && edge.childrenDone < 2) {
                enter(edge.node, edge.childrenDone++);
            } else if (depth_ > 0) {
                leave(contributions);
            } else {
                return;
            }
        }
    }

private:
    struct Edge {
        std::uint32_t node = 0; ///< To which it leads.
        std::uint32_t childrenDone = 0;
        std::uint32_t feature = 0;
        std::size_t earlier = 0; ///< The feature's step before this one, or else the root.
        double share = 1;        ///< The feature's z.

        /// f(t) where o is 1.
        [[nodiscard]] double factor(double t) const { return share * (1 - t) + t; }
    };

    struct PathStep {
        Edge edge;
        Eigen::ArrayXd passes; ///< Each row's o.
        /// For each row and point.
        Eigen::ArrayXXd products;
        Eigen::ArrayXXd sums;
    };

    PathStep& startStep(const Edge& edge) {
        path_.resize(std::max(path_.size(), depth_ + 1));
        PathStep& step = path_[depth_];
        step.edge = edge;
        if (step.sums.cols() < std::ssize(points_) || step.passes.size() == 0) {
            step.passes.resize(values_.rows());
            step.products.resize(values_.rows(), points_.size());
            step.sums.resize(values_.rows(), points_.size());
        }
        return step;
    }

    void enter(std::uint32_t parent, std::uint32_t side) {
        const auto [cut, feature, left] = tree_->nodes[parent];
        const TreeNode& child = tree_->nodes[left + side];
        if (child.isLeaf() && child.value == 0) {
            return;
        }
        const double share = tree_->covers[left + side] / tree_->covers[parent];
        const std::size_t earlier = std::exchange(lastSteps_[feature], ++depth_);
        PathStep& step =
            startStep({left + side, 0, feature, earlier, path_[earlier].edge.share * share});
        const PathStep& before = path_[earlier];
        for (Eigen::Index row = 0; row < values_.rows(); ++row) {
            step.passes[row] =
                before.passes[row] * static_cast<int>((values_(row, feature) > cut) == (side == 1));
        }
        const double score = child.isLeaf() ? child.value : 0;
        for (std::size_t at = 0; at < points_.size(); ++at) {
            const double t = points_[at].t;
            const double undo = 1 / before.edge.factor(t);
            step.products.col(at) =
                path_[depth_ - 1].products.col(at) *
                (step.passes * (step.edge.factor(t) * undo) +
                 (before.passes - step.passes) * (step.edge.share * (1 - t) * undo) +
                 (1 - before.passes) * share);
            step.sums.col(at) = score * step.products.col(at);
        }
    }

    void leave(Eigen::ArrayXXd& contributions) {
        const PathStep& step = path_[depth_--];
        const PathStep& before = path_[step.edge.earlier];
        lastSteps_[step.edge.feature] = step.edge.earlier;
        credit_.setZero();
        for (std::size_t at = 0; at < points_.size(); ++at) {
            const auto [t, weight] = points_[at];
            const double had = (1 - before.edge.share) / before.edge.factor(t);
            const double ifPassed = weight * ((1 - step.edge.share) / step.edge.factor(t) - had);
            const double ifStopped = weight * (-1 / (1 - t) - had);
            credit_ += step.sums.col(at) *
                       (step.passes * ifPassed + (before.passes - step.passes) * ifStopped);
            path_[depth_].sums.col(at) += step.sums.col(at);
        }
        contributions.col(step.edge.feature) += credit_;
    }

    const Tree* tree_ = nullptr;
    const Eigen::ArrayXXd& values_;
    std::span<const QuadraturePoint> points_;
    std::vector<std::size_t> lastSteps_; ///< For each feature.
    std::vector<PathStep> path_;         ///< Steps past `depth_` are kept for their memory.
    std::size_t depth_ = 0;
    Eigen::ArrayXd credit_;
};

double meanScore(const Tree& tree) {
    double mean = 0;
    for (std::size_t node = 0; node < tree.nodes.size(); ++node) {
        if (tree.nodes[node].isLeaf()) {
            mean += tree.nodes[node].value * (tree.covers[node] / tree.covers[0]);
        }
    }
    return mean;
}

} // namespace

std::vector<Reasons> explainForest(std::span<const Tree> trees, const Matrix& matrix,
                                   std::span<const Row> rows, const std::stop_token& stop) {
    Eigen::ArrayXXd values(rows.size(), matrix.size());
    for (std::size_t feature = 0; feature < matrix.size(); ++feature) {
        std::ranges::transform(rows, values.col(feature).data(),
                               [&](Row row) { return matrix[feature].values[row]; });
    }
    // A fixed number of parts, so that the sums are the same on any number of threads.
    constexpr std::size_t parts = 4;
    const std::size_t treesTogether = trees.size() / parts + 1;
    std::array<double, parts> bases{};
    std::vector<Eigen::ArrayXXd> sums(parts, Eigen::ArrayXXd::Zero(rows.size(), matrix.size()));
    forEachChunk(trees.size(), treesTogether, stop, [&](std::size_t begin, std::size_t end) {
        TreeExplainer explainer(values);
        for (const Tree& tree : trees.subspan(begin, end - begin)) {
            throwIfStopped(stop);
            bases[begin / treesTogether] += meanScore(tree);
            explainer.add(tree, sums[begin / treesTogether]);
        }
    });
    for (std::size_t part = 1; part < parts; ++part) {
        bases[0] += bases[part];
        sums[0] += sums[part];
    }
    sums[0] /= trees.size();
    std::vector<Reasons> all(rows.size(),
                             {.scale = ReasonScale::Score, .base = bases[0] / trees.size()});
    for (std::size_t place = 0; place < rows.size(); ++place) {
        all[place].contributions.assign(sums[0].row(place).begin(), sums[0].row(place).end());
    }
    return all;
}

} // namespace fraudlens::trees
