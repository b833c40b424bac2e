#include "core/base/random.h"
#include "core/base/simd_targets.h"
#include "core/learn/knn/search.h"
#include "tests/core/learn/examples.h"
#include "tests/support/reasons.h"

#include <gmock/gmock.h>

#include <cmath>

namespace fraudlens::test {
namespace {

/// Measures every distance and sorts them.
std::vector<double> plainNeighbourScores(const Example& example, std::size_t k) {
    const TrainingView view{example.matrix, {}, example.labels, example.train};
    const auto moments = columnMoments(example.matrix, rowsByClass(view), {});
    k = std::min(k, example.train.size());
    std::vector<double> scores;
    for (const Row row : example.test) {
        std::vector<double> distances(example.train.size());
        for (std::size_t column = 0; column < moments.size(); ++column) {
            const double* values = example.matrix[column].values.doubles().data();
            for (const Row other : example.train) {
                const double gap = (values[row] - values[other]) * moments[column].standard.factor;
                distances[other] += gap * gap;
            }
        }
        std::vector<double> sorted = distances;
        std::ranges::nth_element(sorted, sorted.begin() + static_cast<long>(k) - 1);
        std::array<double, 2> nearer{};
        std::array<double, 2> tied{};
        for (const Row other : example.train) {
            nearer[example.labels[other]] += distances[other] < sorted[k - 1] ? 1 : 0;
            tied[example.labels[other]] += distances[other] == sorted[k - 1] ? 1 : 0;
        }
        const double places = k - nearer[0] - nearer[1];
        scores.push_back((nearer[1] + places * tied[1] / (tied[0] + tied[1])) / k);
    }
    return scores;
}

double awkwardValue(std::uint64_t kind, Random& random) {
    switch (kind) {
    case 0:
        return random.normal();
    case 1:
        return static_cast<double>(random.below(4));
    case 2:
        return random.below(200) == 0 ? 1 : 0;
    case 3:
        return 0.1;
    case 4:
        return std::exp(6 * random.normal());
    default: // Clusters whose members a float cannot tell apart.
        return 1700000000.0 * random.below(3) + static_cast<double>(random.below(300));
    }
}

Example awkwardExample(Random& random) {
    constexpr std::size_t tested = 60;
    const std::size_t trained = std::array{3, 40, 700, 2500, 2500}[random.below(5)];
    const double share = std::array{0.0, 0.02, 0.5, 0.97}[random.below(4)];
    std::vector<std::uint8_t> labels{0, 1};
    while (labels.size() < trained + tested) {
        labels.push_back(random.uniform() < share ? 1 : 0);
    }
    Columns columns(std::array{1, 2, 5, 19, 37}[random.below(5)]);
    const std::uint64_t commonKind = random.below(9);
    for (auto& values : columns) {
        const std::uint64_t kind = commonKind < 6 ? commonKind : random.below(6);
        while (values.size() < labels.size()) {
            values.push_back(awkwardValue(kind, random));
        }
    }
    columns[0][trained] = 1e6;
    columns[0][trained + 1] = -1e200;
    return {columns, labels, trained};
}

TEST(Neighbours, MatchThePlainVersionOnEveryInstructionSet) {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Random random(seed);
        const Example example = awkwardExample(random);
        const std::size_t k = std::array{1, 5, 5, 40}[random.below(4)];
        const auto expected = plainNeighbourScores(example, k);
        const auto model = example.fit("knn", {{"k", k}});
        for (const std::string& name : instructionSets()) {
            useInstructionSet(name);
            EXPECT_THAT(example.testScores(*model),
                        ::testing::Pointwise(::testing::DoubleNear(1e-14), expected))
                << name << ", seed " << seed;
        }
        useInstructionSet(instructionSets().front());

        for (std::size_t i = 0; i < 6; ++i) {
            std::array<double, 2> shares{};
            for (const Neighbour& near :
                 reasonsOf(*model, example.matrix, example.test[i]).neighbours) {
                ASSERT_EQ(near.positive, example.labels[near.row] == 1);
                shares[example.labels[near.row]] += near.share;
            }
            EXPECT_NEAR(shares[1], expected[i], 1e-12) << seed;
            EXPECT_NEAR(shares[0], 1 - expected[i], 1e-12) << seed;
        }
    }
}

TEST(Neighbours, AreTheSameWhenTheNegativesFillSeveralTrees) {
    std::size_t mostTrees = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const Example example = awkwardExample(random);
        const ClassRows rows = rowsByClass({example.matrix, {}, example.labels, example.train});
        knn::Space space{.matrix = example.matrix};
        for (const Moments& column : columnMoments(example.matrix, rows, {})) {
            space.scalings.push_back(column.standard);
        }
        const knn::Index index(space, rows, {}, 600);
        mostTrees = std::max(mostTrees, index.negatives().size());
        EXPECT_EQ(index.rows(), rows);
        EXPECT_THAT(
            knn::neighbourShares({space, example.matrix, 3}, index, example.test, {}),
            ::testing::Pointwise(::testing::DoubleNear(1e-14), plainNeighbourScores(example, 3)))
            << seed;
    }
    EXPECT_EQ(mostTrees, 5);
}

TEST(Neighbours, RowsEqualToTheTestedOneShareThePlacesInAnyOrder) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        std::vector<std::pair<double, std::uint8_t>> rows(95, {7, 0});
        rows.insert(rows.end(), 5, {7, 1});
        rows.insert(rows.end(), 20, {8, 1});
        Random(seed).shuffle(rows);
        rows.emplace_back(7, 0);
        const auto values = std::views::keys(rows);
        const auto labels = std::views::values(rows);
        const Example example({{values.begin(), values.end()}}, {labels.begin(), labels.end()},
                              120);
        EXPECT_EQ(example.testScores(*example.fit("knn"))[0], 0.05);
    }
}

TEST(Neighbours, RowsEquallyFarOnEitherSideTie) {
    const Example example({{3, 5, 100, 41, 4}}, {0, 1, 0, 0, 0}, 4);
    EXPECT_EQ(example.testScores(*example.fit("knn", {{"k", 1}}))[0], 0.5);
}

TEST(Neighbours, ReasonsNameTheNearestRowsInStandardDeviations) {
    const Example example({{-1, -1, 1, 1, 0.5}, {-10, 10, -10, 10, 10}}, {0, 0, 0, 1, 0}, 4);
    const auto near = reasonsOf(*example.fit("knn", {{"k", 2}}), example.matrix, 4).neighbours;
    ASSERT_EQ(near.size(), 2);
    EXPECT_THAT(near[0], ::testing::FieldsAre(3, true, 0.5, 0.5, false));
    EXPECT_THAT(near[1], ::testing::FieldsAre(1, false, 1.5, 0.5, false));
}

} // namespace
} // namespace fraudlens::test
