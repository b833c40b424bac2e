#include "core/base/random.h"
#include "core/learn/trees/forest.h"
#include "core/learn/trees/leaf_tree.h"

#include <algorithm>
#include <array>
#include <gtest/gtest.h>

namespace fraudlens::test {
namespace {

TEST(BinnedForest, ScoresExactlyAsTheTreesDo) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Random random(seed);
        // Cuts that a float cannot tell apart or hold, and rows that lie on them.
        const auto value = [&] {
            constexpr std::array scales{0.0, -0.0, 1.0, 1e-300, 1e300, 1e-3};
            return scales.at(random.below(scales.size())) *
                   (random.below(2) == 0 ? 1 + 1e-12 * random.below(9) : random.below(20) - 10.0);
        };
        Matrix matrix;
        for (int column = 0; column < 4; ++column) {
            std::vector<double> values(1003);
            std::ranges::generate(values, value);
            matrix.push_back(MatrixColumn{std::move(values)});
        }
        std::vector<trees::Tree> forest(12);
        for (trees::Tree& tree : forest) {
            for (std::uint64_t tries = random.below(150); tries > 0; --tries) {
                if (const auto node = static_cast<std::uint32_t>(random.below(tree.nodes.size()));
                    tree.nodes[node].isLeaf() && tree.nodes.size() < 60) {
                    const std::uint32_t left =
                        tree.branch(node, static_cast<std::uint32_t>(random.below(3)), value());
                    tree.nodes[left].value = random.uniform();
                    tree.nodes[left + 1].value = random.uniform();
                }
            }
        }
        const std::vector<Row> rows = firstRows(1003);
        const auto binned = trees::BinnedForest::of(forest);
        ASSERT_TRUE(binned);
        EXPECT_EQ(binned->score(matrix, rows, {}), trees::scoreForest(forest, matrix, rows, {}));
    }
}

} // namespace

} // namespace fraudlens::test
