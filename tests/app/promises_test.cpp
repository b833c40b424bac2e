#include "tests/app/command_line.h"

namespace fraudlens::test {
namespace {

using testing::HasSubstr;
using Promises = SharedCases;

TEST_F(Promises, FraudThatMovesIsFollowedByTheSavedModel) {
    ASSERT_EQ(shell("fraudlens train moving-fraud.csv --model logistic --out m.flmodel"), 0);
    const json scored = run("score m.flmodel moving-fraud-new.csv --out o.csv");
    for (const std::string figure : {"precision", "recall"}) {
        EXPECT_GT(scored["results"][figure], 0.4);
        EXPECT_GE(scored["results"][figure], scored["promised"][figure + "_interval"][0]);
    }
}

TEST_F(Promises, ACategoryThatBehavesLikeAGroupActsAsOne) {
    EXPECT_EQ(run("describe hidden-group.csv")["group"], "town");
    run("train hidden-group.csv --model xgboost --out m.flmodel");
    const json scored = run("score m.flmodel hidden-group-new.csv --out o.csv");
    EXPECT_NEAR(scored["results"]["f1"], scored["promised"]["f1"], 0.1);
}

TEST_F(Promises, CoinLabelsOnFewPatternsScoreAtChance) {
    const json result = run("evaluate patterns.csv --goal max-f1 --models "
                            "boosting,auto:work=1,xgboost,cart,knn,forest,logistic,handmade");
    for (const json& model : result["models"]) {
        EXPECT_NEAR(model["roc_auc"]["mean"], 0.5, 0.05) << model["id"];
    }
    EXPECT_TRUE(result["recommended"].is_null());
}

TEST_F(Promises, NeitherCopiesNorAStandInChainCardsTogether) {
    const json chained = run("evaluate chained-cards.csv --models logistic --holdout 0.25");
    EXPECT_NEAR(chained["folds"][0]["test_rows"], 5000, 100);
    const json guests = run("evaluate guests.csv --models logistic --holdout 0.25");
    EXPECT_NEAR(guests["folds"][0]["test_rows"], 1250, 250);
    EXPECT_THAT(findingIn(guests, "stand-in"), HasSubstr("guest"));
}

TEST_F(Promises, AScoreThatOverspendsDoesNotMeetItsBudget) {
    const std::string options =
        " overspend.csv --models column=creeping,column=steady --goal alerts-per-day:10";
    const json result = run("evaluate" + options + " --figures f.csv");
    EXPECT_EQ(result["recommended"], "column=steady");
    EXPECT_EQ(result["models"][0]["threshold"]["goal_met"], false);
    EXPECT_EQ(result["models"][1]["threshold"]["goal_met"], true);
    EXPECT_THAT(readBytes(folder / "f.csv"),
                testing::ContainsRegex("column=creeping[^\n]*alerts-per-day:10,0,"));
    EXPECT_EQ(run("report" + options + " --out r.html")["id"], "column=steady");
    run("report" + options + " --choose column=creeping --out r.html");
    EXPECT_THAT(
        readBytes(folder / "r.html"),
        testing::ContainsRegex("Do not count on [^.]*creeping[^.]* for at most 10 alerts a day"));
}

TEST_F(Promises, NoonToNoonIsOneDay) {
    const json result = run("threshold noon-to-noon.csv --score risk --goal alerts-per-day:100");
    EXPECT_EQ(result["tp"].get<int>() + result["fp"].get<int>(), 100);
}

TEST_F(Promises, AStrayDateIsNamedAndSkipped) {
    const json result = run("evaluate stray-date.csv --models logistic");
    EXPECT_THAT(result["validation"], HasSubstr("12 windows by time"));
    EXPECT_THAT(findingIn(result, "stray-date"), HasSubstr("1970-01-01 in row 1"));
}

TEST_F(Promises, WeeksWithoutTheirLabelsNeitherTrainNorTest) {
    ASSERT_EQ(shell("fraudlens train unripe.csv --model logistic --out m.flmodel"), 0);
    EXPECT_THAT(out, testing::AllOf(HasSubstr("2024-07-08 to 2024-07-21, hold 0 frauds"),
                                    HasSubstr("unripe.csv, 2024-03-04 to 2024-07-07"),
                                    HasSubstr("testing 2024-04-15 to 2024-07-07")));
    EXPECT_EQ(findingIn(run("describe unripe.csv --all-labels-in"), "unripe"), "");
}

TEST_F(Promises, BoostedTreesSeeARareTail) {
    const json result =
        run("evaluate rare-tail.csv --models boosting,xgboost --folds 5 --repeats 1");
    ASSERT_EQ(result["models"].size(), 2U);
    for (const json& model : result["models"]) {
        EXPECT_GT(model["average_precision"]["mean"], 0.95) << model["id"];
    }
}

TEST_F(Promises, RoundingMakesNoFeature) {
    for (const char* options : {"", " --keep fee0,fee1"}) {
        run(fmt::format("train near-constant.csv --model logistic --out m.flmodel{}", options));
        run("score m.flmodel near-constant-new.csv --out o.csv");
        ASSERT_EQ(shell("tail -n +2 o.csv | cut -d, -f8 | sort -u | wc -l"), 0);
        EXPECT_EQ(out, "1\n");
    }
}

TEST_F(Promises, PublicLogsGetSeveralWindowsAndNoModelAtChanceIsRecommended) {
    const json sparse = run("evaluate " + data("logs/sparkov-raw.csv") + " --models logistic");
    EXPECT_GE(sparse["folds"].size(), 3U);
    EXPECT_THAT(sparse["validation"], HasSubstr("to 2017-02-01"));
    EXPECT_THAT(findingIn(sparse, "empty-stretch"), HasSubstr("2012-02-02 to 2015-12-31"));
    EXPECT_THAT(findingIn(sparse, "group"), HasSubstr("In validation by time"));
    const std::string noise =
        data("logs/aws-registrations.csv") +
        " --features EVENT_TIMESTAMP --models logistic,boosting,forest,cart --goal max-f1";
    EXPECT_TRUE(run("evaluate " + noise)["recommended"].is_null());
    run("report " + noise + " --out r.html");
    EXPECT_THAT(readBytes(folder / "r.html"), HasSubstr("No model can be recommended"));
}

} // namespace
} // namespace fraudlens::test
