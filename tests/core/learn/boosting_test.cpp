#include "core/base/random.h"
#include "core/fitting/balancing.h"
#include "core/metrics/threshold_curve.h"
#include "tests/core/learn/plain_boosting.h"

#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

TEST(Boosting, EqualsThePlainVersion) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const Example drawn = shiftedExample(400, 1 + seed, 0.15, seed);
        Columns columns = drawn.columns();
        for (std::vector<double>& values : columns) {
            std::ranges::transform(values, values.begin(),
                                   [](double value) { return std::round(3 * value); });
        }
        Example example(columns, drawn.labels, drawn.train.size());
        example.classWeights = {1, static_cast<double>(seed)};
        const std::size_t leaves = 2 * seed;
        const auto model =
            example.fit("boosting", {{"trees", 23}, {"leaves", leaves}, {"rate", 0.2}});
        EXPECT_THAT(example.testScores(*model),
                    testing::Pointwise(testing::DoubleNear(1e-9),
                                       plainBoosting(example, 23, leaves, 0.2, 1)))
            << "seed " << seed;
    }
}

TEST(Boosting, SeesATailThatEvenQuantilesWouldMiss) {
    Random random(1);
    Columns columns(1);
    std::vector<std::uint8_t> labels(120'000);
    for (std::uint8_t& label : labels) {
        label = columns[0].emplace_back(random.uniform()) > 0.999 ? 1 : 0;
    }
    const Example example(columns, labels, 80'000);
    EXPECT_GT(curveOf(example.testScores(*example.fit("boosting")), example.test, labels)
                  .areas()
                  .averagePrecision,
              0.9);
}

TEST(Boosting, WeighsItsSampleBackToTheTrueRate) {
    const Example example = shiftedExample(100'000, 4, 0.005, 2);
    const std::vector<double> scores =
        example.testScores(*example.fit("boosting", {{"trees", 100}}));
    const auto positives = static_cast<double>(
        std::ranges::count(example.test, 1, [&](Row row) { return example.labels[row]; }));
    EXPECT_NEAR(std::reduce(scores.begin(), scores.end()), positives, 0.25 * positives);
}

TEST(EditedNeighbours, KeepTheRowsWhoseThreeNearestAgree) {
    const Example example = shiftedExample(300, 1, 0.4, 3);
    const std::span<const double> values = example.matrix[0].values.doubles();
    std::vector<Row> expected;
    for (const Row row : example.train) {
        std::vector<Row> others = example.train;
        std::ranges::sort(others, {},
                          [&](Row other) { return std::abs(values[other] - values[row]); });
        if (std::ranges::count(std::span(others).first(4), example.labels[row],
                               [&](Row other) { return example.labels[other]; }) == 4) {
            expected.push_back(row);
        }
    }
    EXPECT_LT(expected.size(), example.train.size());
    EXPECT_EQ(rowsAmongTheirOwn(
                  {.matrix = example.matrix, .labels = example.labels, .rows = example.train}, {}),
              expected);
}

} // namespace
} // namespace fraudlens::test
