#include "core/base/format.h"
#include "tests/app/command_line.h"
#include "tests/support/books.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <set>
#include <thread>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

class RuleOnALog : public CommandLine {
protected:
    RuleOnALog() { EXPECT_EQ(shell("fraudlens simulate --rows 20000 --out log.csv"), 0); }
};

TEST_F(RuleOnALog, CountsWhatItsConditionCounts) {
    const json rule =
        run("evaluate log.csv --folds 2 --repeats 1 --all-labels-in --models cart --rule "
            "'amount > 220 or (channel = online and not amount < 100)'")["models"][1]["rule"];
    shell(
        R"(awk -F, 'NR > 1 && ($8 > 220 || ($6 == "online" && $8 >= 100)) {n++; f += $9} END {print "[" n "," f "]"}' log.csv)");
    EXPECT_EQ(json({rule["alerts"], rule["caught"]}), json::parse(out));
    EXPECT_EQ(rule["caught"].get<int>() - rule["only_rule"].get<int>(),
              rule["model_caught"].get<int>() - rule["only_model"].get<int>());
}

TEST_F(RuleOnALog, IsJudgedWhereItFiresWhateverTheGoal) {
    for (const std::string goal : {"max-f1", "recall:0.99", "alerts-per-day:0.1"}) {
        const json entry = run("evaluate log.csv --models constant --rule 'amount > 100' --goal " +
                               goal)["models"][1];
        EXPECT_EQ(entry["threshold"]["checked"]["tp"], entry["rule"]["caught"]) << goal;
        EXPECT_EQ(entry["threshold"]["tp"], entry["rule"]["caught"]) << goal;
    }
    const std::string command =
        "evaluate log.csv --models constant --rule 'amount > 100' --goal max-f1";
    const double f1 = run(command)["models"][1]["threshold"]["f1"];
    ASSERT_EQ(shell("fraudlens " + command + " | grep '^amount > 100'"), 0);
    EXPECT_THAT(out, HasSubstr(fmt::format(" {:.3f} ", f1)));
}

TEST_F(RuleOnALog, KnowsHistoryFeaturesAndPointsAtAFault) {
    EXPECT_GT(run("evaluate log.csv --models cart --rule 'card_count_1d >= 2'")["models"][1]["rule"]
                                                                               ["alerts"],
              0);
    EXPECT_THAT(refusal("evaluate log.csv --models cart --rule 'amount > 1 or amuont < 0'"),
                HasSubstr("amuont < 0\n                ^"));
    EXPECT_THAT(refusal("evaluate log.csv --models cart --rule 'IS_FRAUD = 1'"),
                HasSubstr("is the label"));
    EXPECT_THAT(refusal("evaluate log.csv --models cart --current 'category > 3'"),
                HasSubstr("holds words"));
}

TEST_F(RuleOnALog, SegmentsAddUpToTheWhole) {
    for (const std::string by : {"week", "amount", "channel"}) {
        const json model =
            run("evaluate log.csv --models cart --at 0.5 --segment " + by)["models"][0];
        EXPECT_GT(model["segments"].size(), 1U);
        for (const char* count : {"tp", "fp", "fn", "tn"}) {
            int sum = 0;
            for (const json& segment : model["segments"]) {
                sum += segment[count].get<int>();
            }
            EXPECT_EQ(model["threshold"][count], sum) << by << count;
        }
    }
}

TEST_F(RuleOnALog, AModelOfHistoryAloneScoresOnlyWithItsHistory) {
    ASSERT_EQ(
        shell("fraudlens train log.csv --model logistic --features card_count_1d --out m.flmodel"),
        0);
    EXPECT_EQ(run("score m.flmodel log.csv --out s.csv")["used_history"], true);
    shell("head -20 log.csv | sed s/2024-/2025-/ >later.csv");
    EXPECT_THAT(refusal("score m.flmodel later.csv --out s.csv"), HasSubstr("--earlier"));
}

class Book : public RuleOnALog {
protected:
    Book() {
        EXPECT_EQ(shell(R"(awk -F, 'NR == 1 || $2 < "2024-05-13"' log.csv >train.csv
awk -F, 'NR == 1 || ($2 >= "2024-05-13" && $2 < "2024-05-20")' log.csv >week1.csv
awk -F, 'NR == 1 || ($2 >= "2024-05-20" && $2 < "2024-05-27")' log.csv >week2.csv
fraudlens train train.csv --model logistic --goal alerts-per-day:4 --out m.flmodel)"),
                  0);
        added = score("week1.csv")["new_cases"];
    }

    json score(const std::string& file) {
        return run("score m.flmodel " + file + " --out scored.csv --book b.flbook");
    }
    CaseBook open() { return {folder / "b.flbook", CaseBook::IfAbsent::Refuse}; }

    std::size_t added = 0;
};

TEST_F(Book, HoldsOneCaseToACardAndDayWithinTheBudgetAndOnce) {
    EXPECT_GT(added, 7U);
    EXPECT_EQ(score("week1.csv")["new_cases"], 0);
    const std::vector<Case> cases = open().cases();
    EXPECT_EQ(cases.size(), added);
    std::map<std::string, std::set<std::string>> cardsByDay;
    for (const Case& one : cases) {
        EXPECT_TRUE(cardsByDay[one.day].insert(one.card).second);
        EXPECT_LE(cardsByDay[one.day].size(), 4U);
        EXPECT_NE(one.reasons, "");
    }
}

TEST_F(Book, ATimelineReachesBackIntoTheTrainingLog) {
    CaseBook book = open();
    const Case oldest = book.cases().back();
    const CardTimeline timeline = book.details(oldest, "card").timeline;
    shell(fmt::format(R"(awk -F, '$3 == "{}" && $2 >= "2024-04-20"' train.csv | wc -l)",
                      oldest.card));
    ASSERT_GT(std::stoi(out), 0);
    EXPECT_EQ(std::ranges::count_if(timeline.events,
                                    [](const CardTimeline::Event& event) {
                                        const std::string day = formatDate(event.time);
                                        return day >= "2024-04-20" && day < "2024-05-13";
                                    }),
              std::stoi(out));
}

TEST_F(Book, StandsInForEarlierFiles) {
    run("score m.flmodel week2.csv --earlier week1.csv --out expected.csv");
    EXPECT_EQ(score("week2.csv")["used_history"], true);
    EXPECT_EQ(shell("cmp scored.csv expected.csv"), 0) << out;
}

TEST_F(Book, AnOutputThatFailsBooksNothing) {
    const std::size_t cases = open().cases().size();
    EXPECT_EQ(shell("fraudlens score m.flmodel week2.csv --book b.flbook --out - >/dev/full"), 2);
    EXPECT_EQ(open().cases().size(), cases);
}

TEST_F(Book, AFileThatComesAgainWithOtherColumnsOrIsMisdatedChangesNoHistory) {
    run("score m.flmodel week2.csv --earlier week1.csv --out expected.csv");
    shell(R"(awk -F, -v OFS=, '{print $9, $8, $7, $6, $5, $4, $3, $2, "x"}' week1.csv >again.csv
head -20 week1.csv | sed s/2024-/2025-/ >misdated.csv)");
    EXPECT_EQ(score("again.csv")["new_cases"], 0);
    const std::size_t rows = open().summary().payments;
    score("week2.csv");
    EXPECT_EQ(shell("cmp scored.csv expected.csv"), 0) << out;
    score("misdated.csv");
    EXPECT_GT(open().summary().payments, rows);
    EXPECT_EQ(open().summary().today, "2024-05-26");
}

TEST_F(Book, TakingBackAVerdictLeavesAnotherReviewers) {
    CaseBook book = open();
    const std::int64_t id = book.cases()[0].id;
    judge(book, id, CaseVerdict::Unsure);
    CaseBook other = open();
    EXPECT_EQ(judge(other, id, CaseVerdict::Fraud), CaseVerdict::Unsure);
    judge(book, id, CaseVerdict::Open, CaseVerdict::Unsure);
    EXPECT_EQ(book.cases()[0].verdict, CaseVerdict::Fraud);
}

TEST_F(Book, AKillLosesNoVerdictAndOpenCasesGetNone) {
    const auto judgeAndDie = [&] {
        CaseBook book = open();
        judge(book, book.cases()[0].id, CaseVerdict::Legitimate);
        book.setNote(book.cases()[0].id, "=rang back");
        std::ignore = std::raise(SIGKILL);
    };
    EXPECT_EXIT(judgeAndDie(), testing::KilledBySignal(SIGKILL), "");
    ASSERT_EQ(shell("fraudlens verdicts b.flbook --out -"), 0);
    EXPECT_THAT(out, HasSubstr("'=rang back"));
    EXPECT_THAT(err, HasSubstr(fmt::format("1 of {} cases reviewed", added)));
    EXPECT_EQ(std::ranges::count(open().cases(), CaseVerdict::Open, &Case::verdict), added - 1);
}

TEST_F(Book, TwoReviewersLoseNoVerdict) {
    const auto judgeHalf = [&](std::int64_t half) {
        CaseBook book = open();
        for (const Case& one : book.cases()) {
            if (one.id % 2 == half) {
                judge(book, one.id, CaseVerdict::Fraud);
            }
        }
    };
    {
        const std::jthread other(judgeHalf, 1);
        judgeHalf(0);
    }
    EXPECT_EQ(std::ranges::count(open().cases(), CaseVerdict::Fraud, &Case::verdict), added);
}

TEST_F(Book, ScoringNeitherRewritesThePastNorUndoesASwitch) {
    const auto oldest = [&] { return open().cases().back().score; };
    const double before = oldest();
    ASSERT_EQ(shell("fraudlens train train.csv --model cart --out new.flmodel"), 0);
    run("score new.flmodel week1.csv --out scored.csv --book b.flbook");
    EXPECT_EQ(oldest(), before);
    EXPECT_THAT(score("week2.csv")["warnings"].dump(), HasSubstr("switched to"));
    EXPECT_EQ(open().summary().model->entry.id, "cart");
}

TEST_F(Book, IsPrivateAndNoOutsideReaderHoldsItUp) {
    using std::filesystem::perms;
    EXPECT_EQ(status(folder / "b.flbook").permissions(), perms::owner_read | perms::owner_write);
    review::Database outsider(folder / "b.flbook", false);
    outsider.read([&] {
        EXPECT_GT(outsider.whole("SELECT count(*) FROM cases"), 0);
        EXPECT_GT(run("add b.flbook week2.csv")["new_cases"], 0);
    });
}

TEST_F(Book, AnotherKindOfFileIsRefusedAndKept) {
    const std::string before = readBytes(folder / "week2.csv");
    EXPECT_THAT(refusal("score m.flmodel week1.csv --out s.csv --book week2.csv"),
                HasSubstr("week2.csv"));
    EXPECT_EQ(readBytes(folder / "week2.csv"), before);
}

} // namespace
} // namespace fraudlens::test
