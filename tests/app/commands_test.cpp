#include "core/io/read_table.h"
#include "core/workflow/command_line.h"
#include "core/workflow/open_data.h"
#include "tests/app/command_line.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace fraudlens::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(CommandLine, DescribeSummarises) {
    const json table = run("describe data.csv --ignore noise1,noise2");
    EXPECT_EQ(table["rows"], 900);
    EXPECT_EQ(table["label"], "fraud");
    EXPECT_EQ(table["columns"][0]["feature"], false);
    EXPECT_EQ(table["columns"][2]["missing"], 53);
}

TEST_F(CommandLine, EvaluateWritesScoresThatThresholdJudgesAlike) {
    const json evaluated = run("evaluate data.csv --models cart,forest:trees=9 --folds 3 --repeats "
                               "1 --goal max-f1 --scores s.csv");
    ASSERT_EQ(evaluated["folds"].size(), 3U);
    const json& forest = evaluated["models"][1];
    EXPECT_EQ(forest["id"], "forest:trees=9");
    EXPECT_EQ(forest["average_precision"]["folds"].size(), 3U);
    EXPECT_THAT(readBytes(folder / "s.csv"),
                testing::StartsWith("row,repeat,fold,label,cart,forest:trees=9\n"));
    json judged = run(
        "threshold s.csv --score forest:trees=9 --label label --fold-column fold --goal max-f1");
    EXPECT_EQ(judged.erase("amount"), 1U);
    EXPECT_EQ(judged, forest["threshold"]);
}

TEST_F(CommandLine, JsonIsTheSameOnAnyThreads) {
    EXPECT_EQ(run("evaluate data.csv --models knn,xgboost:trees=5 --holdout 0.25 --threads 1"),
              run("evaluate data.csv --models knn,xgboost:trees=5 --holdout 0.25 --threads 8"));
}

TEST_F(CommandLine, ThresholdCountsAtAStatedValue) {
    folder.write("s.csv", "label,score\n1,.75\n1,.5\n0,.25\n");
    const json at = run("threshold s.csv --score score --at 0.5");
    EXPECT_EQ(at["tp"], 2);
    EXPECT_EQ(at["fp"], 0);
    EXPECT_TRUE(at["savings"].is_null());
    EXPECT_TRUE(run("threshold s.csv --score score --at 0.9")["precision"].is_null());
}

TEST_F(CommandLine, TrainThenScore) {
    const json trained = run("train data.csv --model forest:trees=20 --goal recall:0.7 --folds 3 "
                             "--repeats 1 --out m.flmodel");
    folder.write("new.csv", plantedCsv(500, 2));
    const json summary = run("score m.flmodel new.csv --out scored.csv");
    const Table scored = readTable(folder / "scored.csv");
    ASSERT_EQ(scored.rowCount, 500U);
    const auto alerts = std::ranges::count_if(
        scored.columns[7].numbers, [&](double score) { return score >= trained["threshold"]; });
    EXPECT_EQ(summary["alerts"], alerts);
    EXPECT_EQ(std::ranges::count(scored.columns[8].numbers, 1), alerts);
    EXPECT_GT(summary["results"]["precision"], 0.7);
}

TEST_F(CommandLine, ExplainGivesTheScoreThatEvaluateGave) {
    run("evaluate data.csv --models forest:trees=9 --folds 3 --repeats 1 --scores s.csv");
    const Table scores = readTable(folder / "s.csv");
    const auto best =
        std::ranges::max_element(scores.columns[4].numbers) - scores.columns[4].numbers.begin();
    const json why = run("explain data.csv --model forest:trees=9 --folds 3 --row " +
                         scores.columns[0].text(best));
    EXPECT_EQ(why["score"], scores.columns[4].numbers[best]);
    double sum = why["base"];
    for (const json& reason : why["reasons"]) {
        sum += reason["contribution"].get<double>();
    }
    EXPECT_NEAR(sum, why["score"], 1e-9);
    EXPECT_EQ(run("explain data.csv --model knn --row 0")["neighbours"].size(), 5U);
    EXPECT_EQ(run("explain data.csv --model logistic --folds 3")["importance"][0]["feature"],
              "risk");
    EXPECT_EQ(run("unusual data.csv --top 3")["rows"].size(), 3U);
}

TEST_F(CommandLine, TheReportKeepsUsersTextAsTextAndHoldsNoRows) {
    std::string csv = plantedCsv(900);
    folder.write("<i>x.csv", csv.replace(0, 6, "<script>{{name}}"));
    run("report '<i>x.csv' --models logistic,cart --folds 3 --goal savings --review-cost 2 --out "
        "r.html");
    EXPECT_THAT(readBytes(folder / "r.html"),
                AllOf(HasSubstr("&lt;script&gt;{{name}}"), HasSubstr("the business gains about"),
                      HasSubstr("data:image/png"), Not(HasSubstr("<script>")),
                      Not(HasSubstr("<i>")), Not(HasSubstr("http"))));
    run("report data.csv --models logistic --folds 3 --goal max-f1 --out r.pdf");
    ASSERT_EQ(shell("pdftotext -l 1 r.pdf -"), 0);
    EXPECT_THAT(
        out, AllOf(HasSubstr("For the best F1"), HasSubstr("To expect"), Not(HasSubstr("Seed"))));
}

TEST_F(CommandLine, ACopiedCommandRepeatsTheComparison) {
    std::string csv = plantedCsv(600);
    const DataChoices source{folder.write("it's $(x).csv", csv.replace(0, 6, "\"-a,'b'; `c`\"")),
                             {},
                             {.ignore = {"-a,'b'; `c`", "shop"}}};
    const auto data = assignRoles(readSource(source), source).data;
    const fraudlens::Setup setup{.validation = foldsOf(3),
                                 .entries = {{parseEntry("knn:k=3"), true}}};
    ASSERT_EQ(shell(commandLine(source, setup, *data) + " --json"), 0) << err;
    EXPECT_EQ(json::parse(out)["models"][0]["average_precision"]["mean"],
              comparisonOf(data, {"knn:k=3"}).standings[0].areas.averagePrecision.mean);
}

TEST_F(CommandLine, BadInputExitsWithTwoAndNamesTheCause) {
    folder.write("empty.csv", "");
    folder.write("ragged.csv", "a,b,fraud\n1,2,0\n3,4,1\n5,6\n7,8,0\n");
    folder.write("one.csv", "x,fraud\n1.5,0\n2.5,0\n");
    for (const auto& [arguments, cause] :
         {std::pair("describe absent.csv", "absent.csv"),
          {"describe empty.csv", "empty"},
          {"describe ragged.csv", "line 4"},
          {"describe data.csv --label nothing", "nothing"},
          {"evaluate one.csv", "one.csv"},
          {"evaluate data.csv --folds 500 --repeats 1", "most folds possible"},
          {"evaluate data.csv --folds x", "--folds"},
          {"evaluate data.csv --folds 3 --holdout 0.2", "different kinds"},
          {"evaluate data.csv --models tree", "cart"},
          {"evaluate data.csv --plot no/such.png", "no/such.png"},
          {"evaluate data.csv --plot c.gif", ".png"},
          {"evaluate data.csv --scores ./data.csv", "an input"},
          {"evaluate data.csv --nonsense", "--nonsense"},
          {"threshold data.csv --score noise1 --goal alerts:0", "The nearest is 1 alert"},
          {"threshold data.csv --score risk --goal savings", "--review-cost"},
          {"threshold data.csv --score risk --review-cost -1", "negative"},
          {"explain data.csv --model cart --row 900", "no row 900"},
          {"score data.csv data.csv --out o.csv", "no FraudLens model"},
          {"evalute data.csv", "not a command"},
          {"train data.csv --model cart --at 50 --out m", "never alert"},
          {"data.csv", "no display"}}) {
        EXPECT_THAT(refusal(arguments), HasSubstr(cause)) << arguments;
    }
    EXPECT_EQ(readBytes(folder / "data.csv"), plantedCsv(900));
}

} // namespace
} // namespace fraudlens::test
