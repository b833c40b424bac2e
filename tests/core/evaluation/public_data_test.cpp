#include "core/evaluation/run.h"
#include "core/fitting/catalogue.h"
#include "core/io/read_table.h"
#include "core/splits/time_windows.h"
#include "tests/support/files.h"
#include "tests/support/planted.h"

#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

void expectEveryModelRuns(const Dataset& data, const Validation& validation) {
    const SplitPlan plan = makePlan(data, validation, InnerSplits::Skip);
    std::vector<Entry> entries;
    for (const RecipeSpec& spec : catalogue()) {
        entries.push_back(parseEntry(spec.id));
    }
    std::vector<double> figures;
    double constant = 1;
    for (const ModelResult& result : evaluate(data, plan, entries)) {
        ASSERT_TRUE(result.complete()) << result.entry.id << ": " << result.failure;
        figures.push_back(areaSpreads(plan, result).averagePrecision.mean);
        constant = result.entry.id == "constant" ? figures.back() : constant;
    }
    EXPECT_GT(std::ranges::max(figures), 1.3 * constant) << "some model beats the constant one";
}

class PublicTable : public testing::TestWithParam<std::string> {};

TEST_P(PublicTable, EvaluatesWithEveryModel) {
    SKIP_WITHOUT_SHARED();
    RoleChoices choices;
    if (GetParam().ends_with("glass") || GetParam().ends_with("ecoli")) {
        choices.positive = GetParam().ends_with("glass") ? "7" : "imU";
    }
    const Dataset data = makeDataset(readTable(sharedPath("data/" + GetParam() + ".csv")), choices);
    EXPECT_GT(makePlan(data, {}).reportedCount, 1U);
    expectEveryModelRuns(data, {.protocol = Protocol::HoldOut});
}

INSTANTIATE_TEST_SUITE_P(Shared, PublicTable,
                         testing::Values("ulb-sample", "small/mammography", "small/oil-spill",
                                         "small/phoneme", "small/german", "small/adult-train",
                                         "small/glass", "small/ecoli", "small/bank",
                                         "small/fraud_oracle", "small/insurance_claims",
                                         "small/sparkov_fraudTest_small", "small/paysim_sample",
                                         "small/paysim_sample_10k_no_ids",
                                         "small/Telco-Customer-Churn"));

TEST(Handbook, ByTimeAgreesWithTheReference) {
    SKIP_WITHOUT_SHARED();
    const auto table = std::make_shared<const Table>(readTable(sharedPath("data/handbook.csv.xz")));
    const Dataset guessed = makeDataset(table, guessRoles(*table));
    EXPECT_EQ(makePlan(guessed, {}, InnerSplits::Skip).validation.days, WindowDays());
    EXPECT_EQ(guessed.copies.surplus, 0U);
    Validation validation{.protocol = Protocol::ByTime,
                          .days = WindowDays{7, 7, 7},
                          .start = parseStart(guessed, "2018-07-25"),
                          .windows = 1};
    expectEveryModelRuns(guessed, validation);

    RoleChoices choices{.features = {"TX_AMOUNT"}};
    for (const Column& column : std::span(table->columns).last(14)) {
        choices.features.push_back(column.name);
    }
    const Dataset data = makeDataset(table, guessRoles(*table, choices));
    for (const auto& [drop, rows, frauds, logistic, forest] :
         {std::tuple(false, 67'080U, 568U, 0.6696, 0.717), {true, 58'264U, 385U, 0.6057, 0.657}}) {
        validation.dropKnownGroups = drop;
        const SplitPlan plan = makePlan(data, validation, InnerSplits::Skip);
        EXPECT_EQ(plan.splits[0].trainRows, 67'240U);
        EXPECT_EQ(plan.splits[0].trainPositives, 598U);
        EXPECT_EQ(plan.splits[0].test.size(), rows);
        EXPECT_EQ(plan.splits[0].testPositives, frauds);
        const auto results = evaluate(data, plan, entriesOf({"logistic", "forest"}));
        EXPECT_NEAR(areaSpreads(plan, results[0]).averagePrecision.mean, logistic, 0.003);
        EXPECT_NEAR(areaSpreads(plan, results[1]).averagePrecision.mean, forest, 0.02);
    }
}

} // namespace
} // namespace fraudlens::test
