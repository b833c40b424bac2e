#include "core/learn/common/moments.h"
#include "core/learn/simple/handmade.h"
#include "tests/core/learn/examples.h"
#include "tests/support/reasons.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace fraudlens::test {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;

TEST(Moments, HoldAtAnySizeAndOffset) {
    for (const double unit : {1.0, 1e-290, 1e290}) {
        for (const double offset : {0.0, 1700000000.0}) {
            std::vector<double> values;
            for (const double value : {2, 4, 4, 4, 5, 5, 7, 9}) {
                values.push_back((value + offset) * unit);
            }
            const ClassRows rows{{{0, 1, 2, 3, 4, 5}, {6, 7}}};
            const Moments moments = columnMoments({MatrixColumn{values}}, rows, {})[0];
            EXPECT_NEAR(moments.classMeans[0] / unit - offset, 4, 1e-6);
            EXPECT_NEAR(moments.classMeans[1] / unit - offset, 8, 1e-6);
            EXPECT_NEAR(moments.standard(values[7]), 2, 1e-6);
        }
    }
}

TEST(Handmade, CountsVotesStrictlyOnThePositivesSide) {
    const Example example({{0, 2, 4, 6, 3, 3.5}, {9, 9, 1, 1, 4, 4}, {.1, .1, .1, .1, 5, -5}},
                          {0, 0, 1, 1, 0, 0}, 4);
    const auto model = example.fit("handmade");
    EXPECT_THAT(example.testScores(*model), ElementsAre(1.0 / 3, 2.0 / 3));
    EXPECT_THAT(reasonsOf(*model, example.matrix, 4).contributions, ElementsAre(0, 1.0 / 3, 0));
    const ClassMeans first = dynamic_cast<const HandmadeModel&>(*model).means()[0];
    EXPECT_THAT((std::array{first.negative, first.positive, first.midpoint()}),
                ElementsAre(1, 5, 3));
}

TEST(Handmade, FlatSetsOnlyScoresAboveSevenTenths) {
    Columns columns(10, {0, 1, 0, 0, 1});
    for (std::size_t column = 0; column < 9; ++column) {
        columns[column][2] = column < 7 ? 1 : 0;
        columns[column][3] = 1;
    }
    const Example example(columns, {0, 1, 0, 0, 0}, 2);
    EXPECT_THAT(example.testScores(*example.fit("handmade-flat")), ElementsAre(0.7, 0.8, 0.8));
}

TEST(Margins, StayApartFarFromTheBoundary) {
    const Example example({{0, 0, 1, 1, -2001, -2000, 2000, 2001}}, {0, 0, 1, 1, 0, 0, 0, 0}, 4);
    for (const char* id : {"handmade-weighted", "svm"}) {
        auto scores = example.testScores(*example.fit(id));
        scores.insert(scores.begin(), 0);
        scores.push_back(1);
        EXPECT_EQ(std::ranges::adjacent_find(scores, std::greater_equal()), scores.end()) << id;
    }
}

/// The gradient of the defined objective at the fitted coefficients, computed row by row.
std::vector<double> objectiveGradient(const Example& example, const std::string& id, double c) {
    const nlohmann::json fitted = example.fit(id, {{"c", c}})->save();
    const auto centres = fitted["centres"].get<std::vector<double>>();
    const auto factors = fitted["factors"].get<std::vector<double>>();
    auto weights = fitted["weights"].get<std::vector<double>>();
    weights.push_back(fitted["intercept"].get<double>());
    std::vector<double> gradient = weights;
    gradient.back() *= id == "svm" ? 1 : 0;
    std::vector<double> point(weights.size(), 1);
    for (const Row row : example.train) {
        for (std::size_t column = 0; column < centres.size(); ++column) {
            point[column] =
                (example.matrix[column].values[row] - centres[column]) * factors[column];
        }
        const double sign = 2.0 * example.labels[row] - 1;
        const double margin =
            sign * std::inner_product(point.begin(), point.end(), weights.begin(), 0.0);
        const double pull =
            id == "svm" ? 2 * std::max(0.0, 1 - margin) : 1 / (1 + std::exp(margin));
        for (std::size_t column = 0; column < point.size(); ++column) {
            gradient[column] -=
                c * example.classWeights[example.labels[row]] * sign * pull * point[column];
        }
    }
    return gradient;
}

TEST(LinearModels, ReachTheMinimumOnLongWideAndWeightedTables) {
    for (const auto& [rows, columns] : {std::pair{50, 3}, {60'000, 8}, {400, 600}, {1500, 450}}) {
        Example example = shiftedExample(rows, columns, 0.05, 7);
        for (const double positiveWeight : {1, 10}) {
            example.classWeights[1] = positiveWeight;
            for (const char* id : {"logistic", "svm"}) {
                EXPECT_THAT(objectiveGradient(example, id, 1 / positiveWeight),
                            ::testing::Each(DoubleNear(0, 1e-3)))
                    << id << " on " << rows << " by " << columns;
            }
        }
    }
}

TEST(Isolation, NeedsNoLabelsAndNamesWhatIsOdd) {
    Columns columns = shiftedExample(1000, 6, 0, 8).columns();
    columns[3][999] = -12;
    columns[4][999] = 12;
    const Example example(columns, std::vector<std::uint8_t>(1000), 1000);
    const auto model = example.fit("isolation");
    const auto scores = model->score(example.matrix, example.train, {});
    EXPECT_LE(std::ranges::count_if(scores, [&](double score) { return score > scores[999]; }), 10);
    const auto credits = reasonsOf(*model, example.matrix, 999).contributions;
    EXPECT_GT(std::min(credits[3], credits[4]),
              std::max({credits[0], credits[1], credits[2], credits[5]}));
}

TEST(CloseValues, AreSeparatedAlsoAfterSavingAndLoading) {
    for (const auto& [low, high] :
         {std::pair{1700000000.0, 1700000030.0}, {1.0000000000000002, 1.0000000000000004}}) {
        Columns columns(1);
        std::vector<std::uint8_t> labels;
        for (int pair = 0; pair < 21; ++pair) {
            columns[0].insert(columns[0].end(), {low, high});
            labels.insert(labels.end(), {0, 1});
        }
        const Example example(columns, labels, 40);
        for (const char* id :
             {"cart", "knn", "bagging", "forest", "extra-trees", "xgboost", "rules"}) {
            const auto text = example.fit(id)->save().dump();
            EXPECT_THAT(example.testScores(*learnerSpec(id).load(nlohmann::json::parse(text), 1)),
                        ElementsAre(DoubleNear(0, 0.1), DoubleNear(1, 0.1)))
                << id << " at " << low;
        }
    }
}

TEST(Boosting, LearnsFromRowsOfEveryBatch) {
    // Several batches of rows go to the library, and each holds a pattern of its own.
    constexpr std::size_t rows = 60'000;
    Columns columns = shiftedExample(rows, 12, 0, 9).columns();
    std::vector<std::uint8_t> labels(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        labels[row] = row % 50 == 0 ? 1 : 0;
        columns[row * 3 / rows][row] += 20.0 * labels[row];
    }
    const Example example(columns, labels, rows);
    const auto scores = example.fit("xgboost", {{"trees", 15}, {"rate", 1}})
                            ->score(example.matrix, example.train, {});
    std::size_t wrong = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        wrong += (scores[row] > 0.5) != (labels[row] == 1) ? 1 : 0;
    }
    EXPECT_LT(wrong, 100);
}

} // namespace
} // namespace fraudlens::test
