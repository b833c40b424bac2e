#include "core/features/dataset.h"
#include "core/io/read_table.h"
#include "core/metrics/threshold_curve.h"
#include "tests/core/learn/examples.h"
#include "tests/support/files.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace fraudlens::test {
namespace {

constexpr std::size_t referenceFolds = 5;

/// Holds the models to scikit-learn's figures on the public ULB sample.
class UlbReference : public ::testing::Test {
protected:
    void SetUp() override {
        SKIP_WITHOUT_SHARED();
        reference = nlohmann::json::parse(readBytes(sharedPath("reference/ulb-sample.json")));
        const Dataset data = makeDataset(readTable(sharedPath("data/ulb-sample.csv")));
        ASSERT_EQ(data.features.size(), 30);
        for (const Feature& feature : data.features) {
            columns.emplace_back(feature.numbers.begin(), feature.numbers.end());
        }
        labels = data.labels;
    }

    /// Within each class, the i-th row is tested in fold i mod 5.
    [[nodiscard]] std::vector<Areas> areasOf(std::string_view id) const {
        Example example(columns, labels, 0);
        std::vector<Areas> areas;
        for (std::size_t fold = 0; fold < referenceFolds; ++fold) {
            example.train.clear();
            example.test.clear();
            std::array<std::size_t, 2> seen{};
            for (Row row = 0; row < labels.size(); ++row) {
                const bool tested = seen[labels[row]]++ % referenceFolds == fold;
                (tested ? example.test : example.train).push_back(row);
            }
            const auto scores = example.testScores(*example.fit(id));
            areas.push_back(curveOf(scores, example.test, labels).areas());
        }
        return areas;
    }

    [[nodiscard]] double meanAveragePrecision(std::string_view id) const {
        double sum = 0;
        for (const Areas& areas : areasOf(id)) {
            sum += areas.averagePrecision;
        }
        return sum / referenceFolds;
    }

    void expectEveryFold(const std::string& id, double tolerance) const {
        const auto areas = areasOf(id);
        for (std::size_t fold = 0; fold < referenceFolds; ++fold) {
            const auto expected = [&](const char* figure) {
                return reference.at("per_fold").at(id).at(figure).at(fold).get<double>();
            };
            EXPECT_NEAR(areas[fold].averagePrecision, expected("average_precision"), tolerance)
                << id;
            EXPECT_NEAR(areas[fold].trapezoid, expected("pr_auc_trapezoid"), tolerance) << id;
            EXPECT_NEAR(areas[fold].roc, expected("roc_auc"), tolerance) << id;
        }
    }

    nlohmann::json reference;
    Columns columns;
    std::vector<std::uint8_t> labels;
};

TEST_F(UlbReference, ExactModelsAgreeInEveryFold) {
    for (const char* id : {"constant", "handmade", "handmade-flat", "handmade-weighted", "knn"}) {
        expectEveryFold(id, 1e-6);
    }
}

TEST_F(UlbReference, LinearModelsAgreeInEveryFold) {
    expectEveryFold("logistic", 0.002);
    expectEveryFold("svm", 0.002);
}

TEST_F(UlbReference, IsolationAgreesOnAverage) {
    const auto bySeed =
        reference.at("mean_average_precision_by_seed").at("isolation").get<std::vector<double>>();
    EXPECT_NEAR(meanAveragePrecision("isolation"),
                std::reduce(bySeed.begin(), bySeed.end()) / bySeed.size(), 0.07);
}

TEST_F(UlbReference, BoostingRanksWell) {
    EXPECT_GE(meanAveragePrecision("boosting"), 0.88);
    EXPECT_GE(meanAveragePrecision("xgboost"), 0.88);
}

TEST_F(UlbReference, RulesRankWell) {
    EXPECT_GE(meanAveragePrecision("rules"), 0.80);
}

} // namespace
} // namespace fraudlens::test
