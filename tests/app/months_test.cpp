// The desk of ../shared/cases.md, whose thieves change their ways after four weeks.

#include "tests/app/command_line.h"

#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

class Months : public SharedExports {
protected:
    void train() {
        ASSERT_EQ(shell("fraudlens train desk/log.csv --positives-from desk/chargebacks.csv "
                        "--model boosting "
                        "--out m.flmodel"),
                  0)
            << err;
    }

    static double recallOf(const json& weeks, std::size_t first) {
        double caught = 0;
        double positives = 0;
        for (std::size_t week = first; week < first + 4; ++week) {
            caught += weeks[week]["caught"].get<double>();
            positives += weeks[week]["positives"].get<double>();
        }
        return caught / positives;
    }
};

TEST_F(Months, EachDaysListGivesTheCasesOfTheWholeList) {
    train();
    folder.write("mornings.sh", R"sh(set -e
cp desk/chargebacks.csv so-far.csv
for day in $(ls desk/days | head -16); do
    tail -n +2 desk/lists/$day >>so-far.csv
    fraudlens add daily.flbook --model m.flmodel desk/days/$day
    fraudlens add daily.flbook desk/lists/$day
    fraudlens score m.flmodel desk/days/$day --positives-from so-far.csv --book whole.flbook --out scored.csv
done
fraudlens verdicts daily.flbook --out daily.csv
fraudlens verdicts whole.flbook --out whole.csv)sh");
    ASSERT_EQ(shell("bash mornings.sh"), 0) << err;
    EXPECT_EQ(readBytes(folder / "daily.csv"), readBytes(folder / "whole.csv"));
    EXPECT_GT(numbersIn("daily.csv", "score").size(), 100U);
    EXPECT_EQ(run("monitor daily.flbook")["status"], "too-early");
}

TEST_F(Months, TheModelFallsBelowItsPromiseAndANewOneIsBetter) {
    train();
    run("add b.flbook --model m.flmodel desk/days desk/lists");
    const json monitored = run("monitor b.flbook --out report.html");
    EXPECT_EQ(monitored["status"], "below");
    EXPECT_THAT(readBytes(folder / "report.html"), HasSubstr("below its promise"));
    ASSERT_EQ(monitored["weeks"].size(), 12U);
    EXPECT_GT(recallOf(monitored["weeks"], 0), 0.55);
    EXPECT_LT(recallOf(monitored["weeks"], 6), 0.4);
    EXPECT_EQ(monitored["weeks"][9]["provisional"], false);
    EXPECT_EQ(monitored["weeks"][11]["provisional"], true);

    const json retrained = run("retrain b.flbook --use --out new.flmodel");
    EXPECT_EQ(retrained["better"], true);
    EXPECT_GT(retrained["new"]["recall"], 0.59);
    EXPECT_LT(retrained["current"]["recall"], 0.4);
    const json switched = run("monitor b.flbook");
    EXPECT_EQ(switched["status"], "too-early");
    EXPECT_EQ(switched["weeks"], monitored["weeks"]);
    EXPECT_EQ(run("add b.flbook desk/days/2024-06-16.csv")["added"], 0);
    EXPECT_GT(run("score new.flmodel desk/days/2024-06-16.csv --out s.csv")["alerts"], 0);

    run("retrain b.flbook --back");
    EXPECT_EQ(run("monitor b.flbook")["status"], "below");
}

TEST_F(Months, ASavedModelIsComparedOnlyAfterItsTraining) {
    train();
    ASSERT_EQ(shell("(cat desk/log.csv; tail -qn +2 desk/days/*) >all.csv"), 0);
    const std::string compare =
        "evaluate all.csv --positives-from desk/truth.csv --models cart --saved m.flmodel";
    const json result = run(compare);
    EXPECT_EQ(result["models"][1]["id"], "column=m.flmodel");
    EXPECT_THAT(result["validation"].get<std::string>(), HasSubstr("testing 2024-03-25 to"));
    EXPECT_THAT(refusal(compare + " --folds 3"), HasSubstr("after its training"));
    EXPECT_THAT(refusal("evaluate desk/log.csv --positives-from desk/chargebacks.csv --models cart "
                        "--saved m.flmodel"),
                HasSubstr("No test window"));
}

} // namespace
} // namespace fraudlens::test
