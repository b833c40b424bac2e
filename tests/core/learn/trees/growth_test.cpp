#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/simd_targets.h"
#include "core/learn/trees/counts.h"
#include "core/learn/trees/sorted_column.h"
#include "tests/core/learn/trees/plain_forest.h"
#include "tests/core/learn/trees/tables.h"
#include "tests/support/errors.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <thread>

namespace fraudlens::test {
namespace {

using trees::ForestSettings;
using trees::growForest;
using trees::Tree;

/// Compares bit for bit, however the nodes are numbered.
testing::AssertionResult sameTrees(const std::vector<Tree>& ours, const std::vector<Tree>& theirs) {
    if (ours.size() != theirs.size()) {
        return testing::AssertionFailure() << "The numbers of trees differ.";
    }
    for (std::size_t tree = 0; tree < ours.size(); ++tree) {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> waiting{{0, 0}};
        while (!waiting.empty()) {
            const auto [our, their] = waiting.back();
            waiting.pop_back();
            const trees::TreeNode& a = ours[tree].nodes[our];
            const trees::TreeNode& b = theirs[tree].nodes[their];
            if (a.isLeaf() != b.isLeaf() || a.feature != b.feature || a.value != b.value ||
                (a.isLeaf() && ours[tree].covers[our] != theirs[tree].covers[their])) {
                return testing::AssertionFailure()
                       << "Tree " << tree << ", cover " << theirs[tree].covers[their]
                       << ": feature " << a.feature << " at " << a.value << ", not " << b.feature
                       << " at " << b.value;
            }
            if (!a.isLeaf()) {
                waiting.insert(waiting.end(), {{a.left, b.left}, {a.left + 1, b.left + 1}});
            }
        }
    }
    return testing::AssertionSuccess();
}

/// On every instruction set, with no large nodes, only large nodes, and mixtures.
void expectPlainResults(TreeTable table, ForestSettings settings, std::uint64_t seed) {
    const std::vector<Tree> plain = plainForest(table.view(), settings, seed);
    std::vector<double> scores;
    for (const Row row : table.allRows()) {
        scores.push_back(plainScore(plain, table.matrix, row));
    }
    std::vector<std::string> sets = instructionSets();
    std::ranges::reverse(sets); // The best comes last, and stays chosen.
    for (const std::string& set : sets) {
        useInstructionSet(set);
        for (MatrixColumn& column : table.matrix) {
            column.cache = std::make_shared<Cache>();
        }
        for (const std::size_t largeNodeRows :
             {std::size_t{0}, 1 + seed % 3 * 20, ~std::size_t{0}}) {
            settings.largeNodeRows = largeNodeRows;
            EXPECT_TRUE(sameTrees(growForest(table.view(), settings, seed, {}), plain))
                << set << ", seed " << seed << ", large from " << largeNodeRows;
        }
        EXPECT_EQ(trees::scoreForest(plain, table.matrix, table.allRows(), {}), scores) << set;
    }
}

TEST(TreeGrowth, EqualsThePlainVersionOnSmallTables) {
    for (std::uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed) {
        const TreeTable table = awkwardTable(seed, 2 + seed * seed / 200, 1 + seed % 9);
        for (ForestSettings settings : everyKindOfForest(2)) {
            settings.maxDepth = seed % 5 == 0 ? 1 + seed % 4 : 0;
            expectPlainResults(table, settings, seed);
        }
    }
}

TEST(TreeGrowth, EqualsThePlainVersionOnWideTables) {
    for (std::uint64_t seed = 500; seed < 504 && !HasFailure(); ++seed) {
        const TreeTable table = awkwardTable(seed, 400, 260);
        for (const ForestSettings& settings : everyKindOfForest(1)) {
            expectPlainResults(table, settings, seed);
        }
    }
}

TEST(TreeGrowth, EqualsThePlainVersionWhereBucketsHoldManyValues) {
    for (std::uint64_t seed = 400; seed < 424 && !HasFailure(); ++seed) {
        const TreeTable table = awkwardTable(seed, seed % 8 == 0 ? 30'000 : 4'000, 2 + seed % 7);
        for (ForestSettings settings : everyKindOfForest(1)) {
            settings.maxDepth = 14;
            expectPlainResults(table, settings, seed);
        }
    }
}

TEST(TreeGrowth, EqualsThePlainVersionWithManyTreesAndFeatures) {
    for (const ForestSettings& settings : everyKindOfForest(35)) {
        expectPlainResults(overlappingTable(150, 37), settings, 2);
    }
}

TEST(TreeGrowth, SortsAColumnThatIsTooLongForOnePiece) {
    Random random(1);
    std::vector<double> values(4'300'000);
    for (double& value : values) {
        value = 1 + static_cast<double>(random.below(1'000'000)) * 0x1p-52;
    }
    const trees::SortedColumn column(values, {});
    std::vector<bool> seen(values.size());
    double previous = 0;
    for (trees::Position at = 0; at < values.size(); ++at) {
        const Row row = column.rowAt(at);
        ASSERT_TRUE(!seen[row] && values[row] >= previous &&
                    column.startsValue(at) == (values[row] > previous))
            << at;
        seen[row] = true;
        previous = values[row];
    }
}

TEST(TreeGrowth, GainIsTheFallInWeightedGiniImpurity) {
    Random random(1);
    const auto draw = [&] { return static_cast<std::uint32_t>(1 + random.below(50)); };
    for (int trial = 0; trial < 1000; ++trial) {
        const trees::Counts left{draw(), draw() - 1};
        const trees::Counts right{draw() - 1, draw()};
        const std::array weights{0.1 + random.uniform(), 0.1 + 9 * random.uniform()};
        const auto weightOf = [&](trees::Counts side) {
            return weights[0] * side.negatives + weights[1] * side.positives;
        };
        const auto impurity = [&](trees::Counts side) {
            const double share = weights[1] * side.positives / weightOf(side);
            return weightOf(side) * (1 - share * share - (1 - share) * (1 - share));
        };
        const trees::Gini gini{left + right, weights};
        const double factor = 2 * std::pow(weights[0] * weights[1], 2) / weightOf(gini.node);
        EXPECT_NEAR(gini.gain(left) * factor,
                    impurity(gini.node) - impurity(left) - impurity(right), 1e-10);
    }
}

TEST(TreeGrowth, CutsHalfwayBetweenTrainingValuesAndPrefersTheLowerCut) {
    TreeTable table = treeTable({{0, 1, 4, 6, 10}}, {0, 1, 1, 1, 0});
    table.rows = {0, 2, 3, 4};
    const Tree tree = growForest(table.view(), {}, 1, {})[0];
    EXPECT_EQ(tree.nodes[0].value, 2);
    EXPECT_EQ(tree.nodes[tree.nodes[0].left + 1].value, 8);
}

TEST(TreeGrowth, SplitsWhereNoSingleCutGainsAnything) {
    const TreeTable table = treeTable({{0, 0, 1, 1}, {0, 1, 0, 1}, {5, 5, 5, 5}}, {0, 1, 1, 0});
    const std::vector<Tree> forest = growForest(table.view(), {.trees = 10}, 1, {});
    EXPECT_EQ(trees::scoreForest(forest, table.matrix, table.rows, {}),
              (std::vector<double>{0, 1, 1, 0}));
}

TEST(TreeGrowth, IgnoresTheValuesAndLabelsOfOtherRows) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const TreeTable table = awkwardTable(seed, 3000, 5);
        TreeTable other = awkwardTable(seed + 100, 3000 + seed * 300, 5);
        other.rows = table.rows;
        other.classWeights = table.classWeights;
        for (std::size_t feature = 0; feature < table.matrix.size(); ++feature) {
            const std::span<const double> old = other.matrix[feature].values.doubles();
            std::vector<double> values(old.begin(), old.end());
            for (const Row row : table.rows) {
                values[row] = table.matrix[feature].values[row];
                other.labels[row] = table.labels[row];
            }
            other.matrix[feature] = MatrixColumn{std::move(values)};
        }
        for (const ForestSettings& settings : everyKindOfForest(2)) {
            EXPECT_TRUE(sameTrees(growForest(other.view(), settings, seed, {}),
                                  growForest(table.view(), settings, seed, {})));
        }
    }
}

TEST(TreeGrowth, IsTheSameOnAnyNumberOfThreads) {
    for (const ForestSettings& settings : everyKindOfForest(40)) {
        std::vector<std::vector<Tree>> forests;
        for (const unsigned threads : {1U, 2U, 8U}) {
            const TreeTable table = overlappingTable(3000, 6);
            withThreads(threads,
                        [&] { forests.push_back(growForest(table.view(), settings, 5, {})); });
            EXPECT_TRUE(sameTrees(forests.back(), forests.front())) << threads;
        }
    }
}

// The fits differ in one column, so the row-major copy of one must not serve the other.
TEST(TreeStress, ConcurrentFitsShareOnlyWhatIsEqual) {
    std::array tables{overlappingTable(3000, 4), overlappingTable(3000, 4)};
    tables[1].matrix = tables[0].matrix;
    tables[1].matrix[2] = overlappingTable(3000, 1).matrix[0];
    for (const ForestSettings& settings : everyKindOfForest(3)) {
        std::vector<std::vector<Tree>> forests(16);
        withThreads(4, [&] {
            parallelFor(forests.size(), [&](std::size_t fit) {
                forests[fit] = growForest(tables[fit % 2].view(), settings, 1, {});
            });
        });
        for (std::size_t fit = 0; fit < forests.size(); ++fit) {
            EXPECT_TRUE(
                sameTrees(forests[fit], growForest(tables[fit % 2].view(), settings, 1, {})));
        }
    }
}

TEST(TreeStress, AFitAfterACancelEqualsAFreshOne) {
    const ForestSettings few{.trees = 2, .bootstrap = true};
    const std::vector<Tree> fresh = growForest(overlappingTable(20'000, 6).view(), few, 1, {});
    for (int delay = 0; delay < 6000; delay += 400) {
        const TreeTable table = overlappingTable(20'000, 6);
        std::stop_source source;
        const std::jthread canceller([&] {
            std::this_thread::sleep_for(std::chrono::microseconds(delay));
            source.request_stop();
        });
        EXPECT_THROW(std::ignore = growForest(table.view(), {.trees = 100'000, .bootstrap = true},
                                              1, source.get_token()),
                     Cancelled);
        EXPECT_THROW(std::ignore =
                         trees::scoreForest(fresh, table.matrix, table.rows, source.get_token()),
                     Cancelled);
        EXPECT_TRUE(sameTrees(growForest(table.view(), few, 1, {}), fresh));
    }
}

TEST(InstructionSets, AnUnknownNameIsRefusedWithTheKnownOnes) {
    const std::string message = inputErrorOf([] { useInstructionSet("abacus"); });
    EXPECT_NE(message.find("abacus"), std::string::npos);
    EXPECT_NE(message.find(instructionSets().front()), std::string::npos);
}

} // namespace
} // namespace fraudlens::test
