#include "tests/app/command_line.h"
#include "tests/support/text_tables.h"

#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

/// 600 payments, numbered from 1000, of 30 cards.
class Lists : public CommandLine {
protected:
    Lists() {
        folder.write("log.csv", csvOf("id,other_id,card,amount", 600, [](int row) {
                         return fmt::format("{},{},c{},{}", 1000 + row, 1599 - row, row % 30,
                                            row % 9 == 0 ? 200 + row : 10 + row % 70);
                     }));
        folder.write("list.csv", csvOf("id,reason", 60, [](int line) {
                         return fmt::format("{},{}", 1000 + 9 * line,
                                            line % 3 == 0 ? "Not fraud" : "Fraud: card absent");
                     }));
    }
};

TEST_F(Lists, TheirOwnWordCountsUnlessAConditionIsStated) {
    const std::string files = "describe log.csv --positives-from list.csv";
    EXPECT_EQ(run(files)["positives"], 40);
    EXPECT_EQ(run(files + " --positives-where 'id < 1090'")["positives"], 10);
}

TEST_F(Lists, TwoKeysThatFitEquallyAreAQuestion) {
    folder.write("refs.csv", "ref\n1003\n1010\n1200\n1342\n1400\n");
    const std::string files = "describe log.csv --positives-from refs.csv";
    EXPECT_THAT(refusal(files), AllOf(HasSubstr("equally well"), HasSubstr("other_id")));
    EXPECT_EQ(run(files + " --on id=ref")["positives"], 5);
}

TEST_F(Lists, FarMoreRowsThanLinesNeedTheUsersWord) {
    folder.write("cards.csv", "card\nc1\nc2\n");
    const std::string files = "describe log.csv --positives-from cards.csv";
    EXPECT_THAT(refusal(files), HasSubstr("would make 40 rows positive"));
    EXPECT_EQ(run(files + " --on card")["positives"], 40);
}

TEST_F(Lists, ScoringReadsADaysListAsTrainingDidAndSaysHowItMatched) {
    run("train log.csv --positives-from list.csv --model cart --out m.flmodel");
    const auto scored = [&](std::string_view list) {
        folder.write("today.csv", list);
        return run("score m.flmodel log.csv --positives-from today.csv --out scored.csv");
    };
    const auto positivesIn = [](const json& output) {
        const json results = output.value("results", json::object());
        return results.value("tp", 0) + results.value("fn", 0);
    };
    const json mixed = scored("id,reason\n1009,Fraud: card absent\n1018,Damaged\n7,Not fraud\n");
    EXPECT_EQ(positivesIn(mixed), 1);
    EXPECT_THAT(mixed["warnings"].dump(), HasSubstr("Training never met the reason damaged"));
    EXPECT_EQ(mixed["second_files"][0]["matched_rows"], 1);
    EXPECT_EQ(positivesIn(scored("id,reason\n1009,Not fraud\n")), 0);
    EXPECT_EQ(positivesIn(scored("id,reason\n")), 0);
}

TEST_F(CommandLine, APaymentsLinesShareItsScoreAndAreOneAlert) {
    ASSERT_EQ(shell("fraudlens simulate --rows 6000 --out log.csv && "
                    "awk 'NR > 1 && NR % 4 == 0 {print} 1' log.csv >twice.csv"),
              0);
    ASSERT_EQ(shell("fraudlens train log.csv --model cart --no-history --out m.flmodel"), 0);
    const json once = run("score m.flmodel log.csv --out once.csv");
    const json twice = run("score m.flmodel twice.csv --out again.csv");
    EXPECT_EQ(twice["rows"], once["rows"]);
    EXPECT_EQ(twice["alerts"], once["alerts"]);
    EXPECT_EQ(numbersIn("again.csv", "score").size(), numbersIn("twice.csv", "amount").size());
    EXPECT_EQ(shell("uniq again.csv | cmp - once.csv"), 0) << out;
}

TEST_F(CommandLine, AnInvestigationMovesNoHistoryUntilItsVerdictIsKnown) {
    const auto knownWith = [&](std::string_view lateLine) {
        folder.write("log.csv", csvOf("time,card,amount,is_fraud,reported_at", 560, [&](int row) {
                         const int day = 1 + row / 20;
                         const std::string verdict =
                             row == 45      ? std::string(lateLine)
                             : row % 3 == 1 ? fmt::format("{},2024-01-{:02} 23:00:00",
                                                          row % 4 == 0 ? 1 : 0, day + 1)
                                            : ",";
                         return fmt::format("2024-01-{:02} {:02}:00:00,c{},{},{}", day, row % 20,
                                            row % 20, 10 + row % 47, verdict);
                     }));
        EXPECT_EQ(shell("fraudlens features log.csv --label-delay 2 --out all.csv"), 0) << err;
        return numbersIn("all.csv", "card_known_7d");
    };
    const std::vector<double> neverInvestigated = knownWith(",");
    EXPECT_EQ(knownWith("1,2024-03-01 00:00:00"), neverInvestigated);
    EXPECT_EQ(knownWith("0,2024-03-01 00:00:00"), neverInvestigated);
    EXPECT_NE(knownWith("1,2024-01-04 00:00:00"), neverInvestigated);
}

} // namespace
} // namespace fraudlens::test
