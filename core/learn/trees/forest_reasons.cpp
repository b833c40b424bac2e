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

class TreeExplainer {
public:
    explicit TreeExplainer(std::span<const double> row) : row_(row), passes_(row.size()) {}

    /// Each edge is credited with the change that it makes to its feature's (o - z) / f(t), times
    /// the sum of score * product over the leaves below it. Along a path those changes telescope.
    void add(const Tree& tree, std::span<double> contributions) {
        tree_ = &tree;
        points_ = pointsFor(tree, row_.size());
        path_.assign(1, {});
        products_.assign(points_.size(), 1);
        sums_.assign(points_.size(), 0);
        while (true) {
            Step& step = path_.back();
            const Node& node = tree_->nodes[step.node];
            if (!node.isLeaf() && step.childrenDone < 2) {
                enter(step.node, step.childrenDone++);
            } else if (path_.size() > 1) {
                leave(contributions);
            } else {
                return;
            }
        }
    }

private:
    /// One feature's z and o on the current path.
    struct Passes {
        double share = 1;
        bool row = true;

        [[nodiscard]] double factor(double t) const { return share * (1 - t) + (row ? t : 0); }
        [[nodiscard]] double credit(double t) const {
            return row ? (1 - share) / factor(t) : -1 / (1 - t);
        }
    };

    struct Step {
        std::uint32_t node = 0;
        std::uint32_t childrenDone = 0;
        std::uint32_t feature = 0; ///< Of the edge that leads here.
        Passes before;
    };

    void enter(std::uint32_t parent, std::uint32_t side) {
        const auto [cut, feature, left] = tree_->nodes[parent];
        const Node& child = tree_->nodes[left + side];
        if (child.isLeaf() && child.value == 0) {
            return;
        }
        const double share = tree_->covers[left + side] / tree_->covers[parent];
        const Passes before = passes_[feature];
        const Passes after{before.share * share,
                           before.row && (row_[feature] > cut) == (side == 1)};
        passes_[feature] = after;
        const std::size_t count = points_.size();
        const std::size_t here = path_.size() * count;
        path_.push_back({left + side, 0, feature, before});
        products_.resize(std::max(products_.size(), here + count));
        sums_.resize(products_.size());
        for (std::size_t at = 0; at < count; ++at) {
            const double t = points_[at].t;
            const double change = before.row ? after.factor(t) / before.factor(t) : share;
            products_[here + at] = products_[here - count + at] * change;
            sums_[here + at] = child.isLeaf() ? child.value * products_[here + at] : 0;
        }
    }

    void leave(std::span<double> contributions) {
        const Step step = path_.back();
        path_.pop_back();
        const Passes after = std::exchange(passes_[step.feature], step.before);
        const std::size_t count = points_.size();
        const std::size_t here = path_.size() * count;
        double credit = 0;
        for (std::size_t at = 0; at < count; ++at) {
            const auto [t, weight] = points_[at];
            if (step.before.row) {
                credit += weight * sums_[here + at] * (after.credit(t) - step.before.credit(t));
            }
            sums_[here - count + at] += sums_[here + at];
        }
        contributions[step.feature] += credit;
    }

    const Tree* tree_ = nullptr;
    std::span<const double> row_;
    std::span<const QuadraturePoint> points_;
    std::vector<Passes> passes_;
    std::vector<Step> path_;
    /// For each step of the path and each point.
    std::vector<double> products_;
    std::vector<double> sums_;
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

Reasons explainForest(std::span<const Tree> trees, const Matrix& matrix, Row row) {
    std::vector<double> values;
    for (const MatrixColumn& column : matrix) {
        values.push_back(column.values[row]);
    }
    constexpr std::size_t treesTogether = 25;
    std::vector<Reasons> parts((trees.size() + treesTogether - 1) / treesTogether);
    forEachChunk(trees.size(), treesTogether, {}, [&](std::size_t begin, std::size_t end) {
        Reasons& part = parts[begin / treesTogether];
        part.contributions.resize(matrix.size());
        TreeExplainer explainer(values);
        for (const Tree& tree : trees.subspan(begin, end - begin)) {
            part.base += meanScore(tree);
            explainer.add(tree, part.contributions);
        }
    });

    Reasons reasons{.scale = ReasonScale::Score,
                    .contributions = std::vector<double>(matrix.size())};
    const auto count = static_cast<double>(trees.size());
    for (const Reasons& part : parts) {
        reasons.base += part.base / count;
        for (std::size_t feature = 0; feature < matrix.size(); ++feature) {
            reasons.contributions[feature] += part.contributions[feature] / count;
        }
    }
    return reasons;
}

} // namespace fraudlens::trees
