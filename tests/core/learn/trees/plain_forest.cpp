#include "tests/core/learn/trees/plain_forest.h"

#include "core/base/random.h"
#include "core/learn/trees/counts.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace fraudlens::test {
namespace {

using trees::Counts;
using trees::Tree;

struct PlainGrower {
    const TrainingView& view;
    const trees::ForestSettings& settings;
    Tree tree;

    struct Choice {
        double gain = trees::noGain;
        std::uint32_t feature = 0;
        double cut = 0;
    };

    [[nodiscard]] Counts countOf(Row row) const {
        return view.labels[row] == 1 ? Counts{0, 1} : Counts{1, 0};
    }

    void tryFeature(std::vector<Row> rows, const trees::Gini& gini, std::uint32_t feature,
                    Random& random, Choice& best) const {
        const std::span<const double> values = view.matrix[feature].values.doubles();
        std::ranges::sort(rows, {}, [&](Row row) { return values[row]; });
        const double lowest = values[rows.front()];
        const double highest = values[rows.back()];
        const auto within = [](double cut, double lower, double upper) {
            return cut >= lower && cut < upper ? cut : lower;
        };
        const double share = settings.randomCuts ? random.uniform() : 0;
        const double drawn = within(lowest * (1 - share) + highest * share, lowest, highest);
        Counts left;
        for (std::size_t at = 0; at + 1 < rows.size(); ++at) {
            left = left + countOf(rows[at]);
            const double lower = values[rows[at]];
            const double upper = values[rows[at + 1]];
            const double cut =
                settings.randomCuts ? drawn : within(lower / 2 + upper / 2, lower, upper);
            if (lower <= cut && cut < upper && gini.gain(left) > best.gain) {
                best = {gini.gain(left), feature, cut};
            }
        }
    }

    [[nodiscard]] Choice choose(const std::vector<Row>& rows, Counts counts,
                                std::uint64_t seed) const {
        std::vector<std::uint32_t> order(view.matrix.size());
        std::iota(order.begin(), order.end(), 0U);
        const std::size_t wanted = settings.featuresPerNode == 0
                                       ? static_cast<std::size_t>(std::sqrt(order.size()))
                                       : std::min(settings.featuresPerNode, order.size());
        Random random(seed);
        Choice best;
        for (std::size_t first = 0, end = wanted; end <= order.size() && best.gain < 0;
             first = end++) {
            for (std::size_t at = first; at < end; ++at) {
                std::swap(order[at], order[at + random.below(order.size() - at)]);
            }
            for (std::size_t at = first; at < end; ++at) {
                tryFeature(rows, {counts, view.classWeights}, order[at], random, best);
            }
        }
        return best;
    }

    void grow(std::uint32_t node, const std::vector<Row>& rows, std::size_t depth,
              std::uint64_t seed) {
        Counts counts;
        for (const Row row : rows) {
            counts = counts + countOf(row);
        }
        const bool mayGrow = settings.maxDepth == 0 || depth < settings.maxDepth;
        const Choice best = counts.isMixed() && mayGrow ? choose(rows, counts, seed) : Choice{};
        if (best.gain < 0) {
            const double positives = view.classWeights[1] * counts.positives;
            tree.covers[node] = view.classWeights[0] * counts.negatives + positives;
            tree.nodes[node].value = positives / tree.covers[node];
            return;
        }
        std::array<std::vector<Row>, 2> sides;
        for (const Row row : rows) {
            sides[view.matrix[best.feature].values[row] <= best.cut ? 0 : 1].push_back(row);
        }
        const std::uint32_t left = tree.branch(node, best.feature, best.cut);
        grow(left, sides[0], depth + 1, deriveSeed(seed, 0));
        grow(left + 1, sides[1], depth + 1, deriveSeed(seed, 1));
    }
};

/// The score when only the features in `known` follow the row.
double expectedScore(const Tree& tree, std::uint32_t at, const Matrix& matrix, Row row,
                     std::uint64_t known) {
    const auto [value, feature, left] = tree.nodes[at];
    if (tree.nodes[at].isLeaf()) {
        return value;
    }
    const auto of = [&](std::uint32_t child) {
        return expectedScore(tree, child, matrix, row, known);
    };
    if (((known >> feature) & 1U) != 0) {
        return of(matrix[feature].values[row] <= value ? left : left + 1);
    }
    return (of(left) * tree.covers[left] + of(left + 1) * tree.covers[left + 1]) / tree.covers[at];
}

double expectedScore(std::span<const Tree> forest, const Matrix& matrix, Row row,
                     std::uint64_t known) {
    double sum = 0;
    for (const Tree& tree : forest) {
        sum += expectedScore(tree, 0, matrix, row, known);
    }
    return sum / static_cast<double>(forest.size());
}

} // namespace

std::vector<Tree> plainForest(const TrainingView& view, const trees::ForestSettings& settings,
                              std::uint64_t seed) {
    std::vector<Tree> forest;
    for (std::size_t tree = 0; tree < settings.trees; ++tree) {
        std::vector<Row> rows(view.rows.begin(), view.rows.end());
        if (settings.bootstrap) {
            Random random(deriveSeed(deriveSeed(seed, tree), "bootstrap"));
            for (Row& row : rows) {
                row = view.rows[random.below(rows.size())];
            }
        }
        PlainGrower grower{view, settings};
        grower.grow(0, rows, 0, deriveSeed(seed, tree));
        grower.tree.finish();
        forest.push_back(grower.tree);
    }
    return forest;
}

double plainScore(std::span<const Tree> forest, const Matrix& matrix, Row row) {
    double sum = 0;
    for (const Tree& tree : forest) {
        std::uint32_t at = 0;
        while (!tree.nodes[at].isLeaf()) {
            const auto [cut, feature, left] = tree.nodes[at];
            at = matrix[feature].values[row] <= cut ? left : left + 1;
        }
        sum += tree.nodes[at].value;
    }
    return sum / static_cast<double>(forest.size());
}

std::vector<double> plainShapley(std::span<const Tree> forest, const Matrix& matrix, Row row) {
    const std::size_t features = matrix.size();
    std::vector<double> worth(std::size_t{1} << features);
    for (std::uint64_t known = 0; known < worth.size(); ++known) {
        worth[known] = expectedScore(forest, matrix, row, known);
    }
    const auto factorial = [](std::size_t n) { return std::tgamma(static_cast<double>(n) + 1); };
    std::vector<double> values(features);
    for (std::size_t feature = 0; feature < features; ++feature) {
        const std::uint64_t bit = std::uint64_t{1} << feature;
        for (std::uint64_t known = 0; known < worth.size(); ++known) {
            if ((known & bit) == 0) {
                const auto others = static_cast<std::size_t>(std::popcount(known));
                values[feature] += factorial(others) * factorial(features - others - 1) /
                                   factorial(features) * (worth[known | bit] - worth[known]);
            }
        }
    }
    values.push_back(worth[0]);
    return values;
}

} // namespace fraudlens::test
