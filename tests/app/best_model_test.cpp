#include "tests/app/command_line.h"

#include "core/base/random.h"
#include "tests/support/planted.h"

#include <cmath>
#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(CommandLine, TheBlendSaysWhatItChoseAndItsReasonsAddUp) {
    folder.write("data.csv", plantedCsv(3000));
    const json trained = run("train data.csv --model auto --folds 3 --repeats 1 --out m.flmodel");
    double weights = 0;
    for (const json& member : trained["members"]) {
        weights += member["weight"].get<double>();
    }
    EXPECT_NEAR(weights, 1, 1e-12);
    ASSERT_GT(trained["members"].size(), 1U);
    EXPECT_GT(trained["members"].front()["weight"],
              1.5 * trained["members"].back()["weight"].get<double>());
    ASSERT_EQ(shell("fraudlens explain data.csv --model auto:exportable=1:balance=smote --folds 2 "
                    "--repeats 1"),
              0);
    EXPECT_THAT(out, HasSubstr("They were not weighed, as rows made by SMOTE"));
    for (const std::string entry : {"auto", "auto:by=amount"}) {
        const json row = run("explain data.csv --row 5 --folds 3 --repeats 1 --model " + entry);
        const double total = row["total"];
        EXPECT_NEAR(row["scale"] == "score" ? total : 1 / (1 + std::exp(-total)), row["score"],
                    1e-9);
    }
    EXPECT_THAT(
        run("train data.csv --model auto:exportable=1 --folds 3 --repeats 1 --out m.flmodel")
            ["members"]
                .dump(),
        testing::Not(testing::ContainsRegex("forest|extra")));
}

TEST_F(CommandLine, FoundFeaturesGainWhereThereIsAPatternAndNothingOnCoins) {
    folder.write("sales.csv", hiddenPatternsCsv(2500));
    folder.write("coins.csv", hiddenPatternsCsv(2500, true));
    const std::string models = " --models boosting,boosting:find=1 --folds 3 --repeats 1";
    const json sales = run("evaluate sales.csv" + models)["models"];
    EXPECT_GT(sales[1]["average_precision"]["mean"], 0.9);
    EXPECT_LT(sales[0]["average_precision"]["mean"], 0.6);
    EXPECT_NEAR(run("evaluate coins.csv" + models)["models"][1]["roc_auc"]["mean"], 0.5, 0.05);
}

TEST_F(CommandLine, ProbabilitiesComeTrueAndKeepTheRanking) {
    folder.write("all.csv", plantedCsv(12'000));
    ASSERT_EQ(shell("head -6001 all.csv >a.csv && (head -1 all.csv; tail -6000 all.csv) >b.csv"),
              0);
    run("train a.csv --model logistic:balance=undersample --folds 4 --repeats 1 --out m.flmodel");
    const json results =
        run("score m.flmodel b.csv --out o.csv --with probability,reasons")["results"];
    const double share = (results["tp"].get<double>() + results["fn"].get<double>()) / 6000;
    const auto meanOf = [&](const std::string& name) {
        for (const json columns = run("describe o.csv")["columns"]; const json& column : columns) {
            if (column["name"] == name) {
                return column["mean"].get<double>();
            }
        }
        return -1.0;
    };
    EXPECT_GT(meanOf("score"), 1.5 * share);
    EXPECT_NEAR(meanOf("probability"), share, 0.15 * share);
    EXPECT_EQ(run("threshold o.csv --score probability")["roc_auc"],
              run("threshold o.csv --score score")["roc_auc"]);
    run("score m.flmodel b.csv --out o.csv --with probability --true-share 0.001");
    EXPECT_LT(meanOf("probability"), share / 4);
}

TEST_F(CommandLine, ExpectedLossSavesMore) {
    // Frauds are as large as other payments, so only the ranking can know what a review is worth.
    Random random(1);
    std::string csv = "risk,amount,fraud\n";
    for (int row = 0; row < 8000; ++row) {
        const bool fraud = random.below(12) == 0;
        const double risk = random.normal() + (fraud ? 1 : 0);
        csv += fmt::format("{},{:.2f},{:d}\n", risk, std::exp(7 * random.uniform()), fraud);
    }
    folder.write("payments.csv", csv);
    const json models =
        run("evaluate payments.csv --models boosting,boosting:by=amount --goal savings "
            "--review-cost 15 --folds 3 --repeats 1")["models"];
    EXPECT_GT(models[1]["threshold"]["checked"]["savings"],
              models[0]["threshold"]["checked"]["savings"]);
    ASSERT_EQ(shell("fraudlens simulate --rows 8000 --out log.csv && "
                    "fraudlens train log.csv --model boosting:by=amount --out m.flmodel && "
                    "fraudlens score m.flmodel log.csv --out o.csv --with probability"),
              0)
        << err;
    ASSERT_EQ(
        shell(
            R"(awk -F, 'NR > 1 { loss = $8 * $12; gap = $10 - loss / (loss + 100); if (gap * gap > 1e-20) print }' o.csv)"),
        0);
    EXPECT_EQ(out, "");
}

TEST_F(SharedCases, EachClassSharesItsFoldsAndNamesTheSmallOnes) {
    const json ecoli = run("evaluate " + data("small/ecoli.csv") + " --each-class --models forest");
    ASSERT_EQ(ecoli["classes"].size(), 6U);
    EXPECT_EQ(ecoli["too_small"].size(), 2U);
    EXPECT_GT(ecoli["classes"][0]["models"][0]["average_precision"]["mean"], 0.95);
    EXPECT_EQ(ecoli["classes"][0]["folds"][2]["test_rows"],
              ecoli["classes"][5]["folds"][2]["test_rows"]);
    EXPECT_GT(ecoli["models"][0]["taken_for"][0][0], 130);
    EXPECT_THAT(refusal("evaluate currencies.csv --models logistic:by=amount"),
                HasSubstr("--rates"));
}

TEST_F(CommandLine, AFewQuickModelsRunByDefault) {
    std::vector<std::string> ids;
    for (const json models = run("evaluate data.csv --folds 2 --repeats 1")["models"];
         const json& model : models) {
        ids.push_back(model["id"]);
    }
    EXPECT_THAT(ids, ElementsAre("logistic", "boosting", "auto"));
}

TEST_F(SharedExports, ACommonPairOfAverageRiskIsNotTakenForAnUnseenOne) {
    run("train pairs.csv --model auto --holdout 0.25 --out m.flmodel");
    EXPECT_GT(run("score m.flmodel pairs.csv --out scored.csv")["results"]["precision"], 0.95);
}

TEST_F(SharedExports, WhatFoundFeaturesAddIsSaidInWords) {
    ASSERT_EQ(
        shell(
            "fraudlens evaluate pairs.csv --models boosting,boosting:find=1 --folds 3 --repeats 1"),
        0);
    EXPECT_THAT(out, testing::ContainsRegex("Found features take .* from AP 0.[0-9]+ to 0.[78]"));
}

} // namespace
} // namespace fraudlens::test
