#include "core/features/dataset.h"
#include "core/io/read_table.h"
#include "core/scoring/model_file.h"
#include "tests/app/command_line.h"
#include "tests/support/logs.h"

#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Ten weeks of the simulated log to train on, and its last two to score.
class RawLog : public CommandLine {
protected:
    RawLog() {
        EXPECT_EQ(shell("fraudlens simulate --rows 30000 --out log.csv"), 0);
        cut("train.csv", "2024-03-04", "2024-05-13");
        cut("week1.csv", "2024-05-13", "2024-05-20");
        cut("week2.csv", "2024-05-20", "2024-05-27");
    }

    void cut(const std::string& file, const std::string& from, const std::string& to) {
        EXPECT_EQ(shell(fmt::format(R"(awk -F, 'NR == 1 || ($2 >= "{}" && $2 < "{}")' log.csv >{})",
                                    from, to, file)),
                  0);
    }

    json train() {
        EXPECT_EQ(shell("fraudlens train train.csv --model forest:trees=30 --out m.flmodel --json"),
                  0);
        return json::parse(out);
    }

    /// Each row's id, score and alert, in the order of the ids.
    std::string scoresIn(const std::string& files) {
        EXPECT_EQ(shell("tail -qn +2 " + files + " | awk -F, '{print $1, $(NF-1), $NF}' | sort"),
                  0);
        EXPECT_NE(out, "");
        return out;
    }

    double averagePrecision(const std::string& arguments) {
        return run("evaluate " + arguments)["models"][0]["average_precision"]["mean"];
    }
};

TEST_F(RawLog, ABuyerIsValidatedAsACardIs) {
    cut("cards.csv", "2024-03-04", "2024-03-28");
    ASSERT_EQ(shell("sed '1s/,card,/,buyer,/' cards.csv >buyers.csv"), 0);
    EXPECT_EQ(run("describe buyers.csv")["group"], "buyer");
    EXPECT_EQ(averagePrecision("buyers.csv --models logistic --folds 3 --repeats 1"),
              averagePrecision("cards.csv --models logistic --folds 3 --repeats 1"));
}

TEST_F(RawLog, HistoryIsOnByDefaultAndMatters) {
    EXPECT_THAT(run("describe log.csv")["entities"], ElementsAre("card", "merchant", "device"));
    const double without = averagePrecision("log.csv --models forest:trees=30 --no-history");
    EXPECT_GT(averagePrecision("log.csv --models forest:trees=30"), without + 0.25);
    EXPECT_EQ(averagePrecision("log.csv --models forest:trees=30:history=no"), without);
    EXPECT_THAT(run("describe log.csv --features amount,card_count_1d")["features"],
                ElementsAre("amount", "card_count_1d"));
    EXPECT_THAT(refusal("describe log.csv --features card_count_2d"),
                HasSubstr("no column \"card_count_2d\""));
}

TEST_F(RawLog, FeaturesFromLabelsNeedValidationByTime) {
    const json importance =
        run("explain log.csv --model cart --folds 2 --repeats 1 --features amount,merchant_risk_7d")
            ["importance"];
    ASSERT_EQ(importance.size(), 2U);
    for (const json& one : importance) {
        EXPECT_EQ(one["mean"] == 0, one["feature"] == "merchant_risk_7d");
    }
}

TEST_F(RawLog, RemovingLaterRowsChangesNoScore) {
    const std::string options =
        " --models forest:trees=20 --by-time 21,7,7 --start 2024-04-01 --windows 1 --scores ";
    run("evaluate log.csv" + options + "a.csv");
    run("evaluate train.csv" + options + "b.csv");
    EXPECT_EQ(readBytes(folder / "a.csv"), readBytes(folder / "b.csv"));
}

TEST_F(RawLog, AWeekScoresAlikeWholeByDayByLineAndInAnyOrder) {
    EXPECT_EQ(train()["uses_history"], true);
    EXPECT_THAT(err, HasSubstr("holds the history"));
    EXPECT_EQ(run("score m.flmodel week1.csv --out whole.csv")["used_history"], true);
    const std::string whole = scoresIn("whole.csv");

    std::string earlier = " --earlier train.csv";
    for (int day = 13; day < 20; ++day) {
        const std::string file = fmt::format("day{}.csv", day);
        cut(file, fmt::format("2024-05-{}", day), fmt::format("2024-05-{}", day + 1));
        EXPECT_EQ(
            run(fmt::format("score m.flmodel {0} --out by-{0}{1}", file, earlier))["used_history"],
            true);
        earlier += fmt::format(" --earlier {0} --earlier {0}", file);
    }
    EXPECT_EQ(scoresIn("by-day*.csv"), whole);

    ASSERT_EQ(shell("(head -1 week1.csv; tail -n +2 week1.csv | tac) >back.csv"), 0);
    run("score m.flmodel back.csv --out back-scored.csv");
    EXPECT_EQ(scoresIn("back-scored.csv"), whole);

    // Each line is sent only once the one before has its answer.
    folder.write("talk.sh", R"(coproc fraudlens score m.flmodel - --out -
{ head -2 week1.csv; } >&"${COPROC[1]}"
read -r -t 60 line <&"${COPROC[0]}" && echo "$line"
tail -n +3 week1.csv | head -300 >rest.txt
while read -r next; do
    read -r -t 60 line <&"${COPROC[0]}" && echo "$line"
    echo "$next" >&"${COPROC[1]}"
done <rest.txt
)");
    ASSERT_EQ(shell("bash talk.sh >lines.csv && head -301 whole.csv >start.csv"), 0) << err;
    EXPECT_EQ(readBytes(folder / "lines.csv"), readBytes(folder / "start.csv"));
}

TEST_F(RawLog, TheTwinScoresWhenDaysOrLabelsAreMissing) {
    const json trained = train();
    const json gap = run("score m.flmodel week2.csv --out gap.csv");
    EXPECT_EQ(gap["used_history"], false);
    EXPECT_THAT(gap["missing_days"], ElementsAre("2024-05-13 to 2024-05-19"));
    EXPECT_THAT(gap["warnings"][0].get<std::string>(), HasSubstr("With them the promise would be"));
    EXPECT_EQ(gap["threshold"], trained["twin"]["threshold"]);

    run("train train.csv --model forest:trees=30 --no-history --out plain.flmodel");
    run("score plain.flmodel week2.csv --out plain.csv");
    EXPECT_EQ(scoresIn("gap.csv"), scoresIn("plain.csv"));

    ASSERT_EQ(shell("cut -d, -f1-8 week1.csv >bare.csv"), 0);
    const json bare = run("score m.flmodel week2.csv --out o.csv --earlier bare.csv");
    EXPECT_EQ(bare["used_history"], false);
    EXPECT_THAT(bare["missing_labels"], ElementsAre("2024-05-13 to 2024-05-19"));
    EXPECT_EQ(run("score m.flmodel week2.csv --out o.csv --earlier bare.csv --earlier week1.csv")
                  ["used_history"],
              true);

    ASSERT_EQ(shell("grep -v 2024-05-15 week1.csv >holed.csv"), 0);
    EXPECT_THAT(run("score m.flmodel holed.csv --out o.csv")["missing_days"],
                ElementsAre("2024-05-15"));
}

TEST_F(RawLog, ScoringDerivesWhatValidationDid) {
    train();
    ASSERT_EQ(run("score m.flmodel week2.csv --out last.csv --earlier week1.csv")["used_history"],
              true);
    const Table scored = readTable(folder / "last.csv");
    // Validation reads the features of the whole log, derived in one go.
    const Dataset whole = makeDataset(readTable(folder / "log.csv"));
    const std::vector<Row> rows = firstRows(whole.table->rowCount);
    const std::vector<double> expected =
        loadModel(folder / "m.flmodel")
            .fitted->score(whole.features, std::span(rows).last(scored.rowCount));
    EXPECT_THAT(scored.columns[scored.require("score")].numbers,
                testing::Pointwise(testing::DoubleNear(1e-12), expected));
}

TEST_F(RawLog, KeptAndEarlierRowsServeAsTheWholeLogDoes) {
    train();
    run("score m.flmodel log.csv --out all.csv");
    run("score m.flmodel week2.csv --out last.csv --earlier week1.csv");
    ASSERT_EQ(shell("(head -1 all.csv; grep 2024-05-2[0-6] all.csv) >tail.csv"), 0);
    EXPECT_EQ(scoresIn("last.csv"), scoresIn("tail.csv"));
}

TEST_F(RawLog, ANewerListReachesTheKeptRowsAndAStaleOneIsNamed) {
    // Each fraud is reported ten days after it happens.
    folder.write("lists.sh", R"sh(awk -F, '$9 == 1 {print $1, substr($2, 1, 10)}' log.csv |
    while read -r id day; do echo "$id,$(date -d "$day + 10 days" +%F)"; done >all.txt
list() { echo transaction_id,reported; awk -F, -v end="$1" '$2 < end' all.txt; }
list 2024-05-13 >old.csv
list 2024-05-27 >new.csv
for part in train week1 week2; do cut -d, -f1-8 $part.csv >bare-$part.csv; done)sh");
    ASSERT_EQ(shell("bash lists.sh && fraudlens train bare-train.csv --positives-from old.csv "
                    "--model forest:trees=30 --out m.flmodel"),
              0)
        << err;
    const std::string score =
        "score m.flmodel bare-week2.csv --earlier bare-week1.csv --positives-from ";
    EXPECT_EQ(run(score + "new.csv --out kept.csv")["used_history"], true);
    run(score + "new.csv --earlier bare-train.csv --out again.csv");
    EXPECT_EQ(scoresIn("kept.csv"), scoresIn("again.csv"));
    EXPECT_THAT(run(score + "old.csv --out o.csv")["missing_labels"].dump(),
                HasSubstr("to 2024-05-16"));

    // Nothing in the second week has been reported yet, which is not a precision of 0.
    EXPECT_FALSE(run(score + "new.csv --out o.csv").contains("results"));
    run(score + "old.csv --out o.csv --book b.flbook");
    ASSERT_EQ(shell("fraudlens verdicts b.flbook --out - | sed -n 1,2p | cut -d, -f9"), 0);
    EXPECT_EQ(out, "fraud\n\n");
    ASSERT_EQ(shell("(echo transaction_id,reported; cat all.txt) >final.csv"), 0);
    EXPECT_GT(run(score + "final.csv --out o.csv")["results"]["tp"], 0);
    EXPECT_EQ(
        run("evaluate bare-train.csv --positives-from old.csv --models constant")["label_guessed"],
        false);
}

TEST_F(RawLog, AReasonNamesNoEarlierRowWhereThereIsNone) {
    const auto words = [&](const std::string& options) {
        return run("explain log.csv --model logistic --features " + options)["reasons"][0]["words"];
    };
    EXPECT_EQ(words("card_hours_since_last_30d --folds 2 --repeats 1 --row 0"),
              "no earlier row for this card in 30 days");
    EXPECT_EQ(words("card_days_since_positive_30d --row 29000"),
              "no recent known fraud on this card");
    EXPECT_THAT(words("card_risk_7d --row 29000").get<std::string>(), HasSubstr("rate of 0%"));
}

TEST_F(RawLog, AStrayDateIsNoHoleButMissingTimesAndWorkdaysAre) {
    train();
    ASSERT_EQ(shell("(cat week1.csv; tail -1 week1.csv | sed s/,2024/,2042/) >stray.csv && sed -E "
                    "'2,$s/,2024[^,]*/,/' week1.csv >blank.csv"),
              0);
    EXPECT_EQ(run("score m.flmodel stray.csv --out o.csv")["used_history"], true);
    EXPECT_EQ(run("score m.flmodel blank.csv --out o.csv")["used_history"], false);

    folder.write("work.sh", R"sh(for week in $(seq 0 11); do
    for day in 09 10; do date -d "2024-03-$day + $week weeks" +,%F; done
done >weekends
grep -vf weekends log.csv >work.csv && mv work.csv log.csv)sh");
    ASSERT_EQ(shell("bash work.sh"), 0);
    cut("train.csv", "2024-03-04", "2024-05-13");
    cut("monday.csv", "2024-05-13", "2024-05-14");
    cut("tuesday.csv", "2024-05-14", "2024-05-15");
    train();
    EXPECT_EQ(run("score m.flmodel monday.csv --out o.csv")["used_history"], true);
    EXPECT_EQ(run("score m.flmodel tuesday.csv --out o.csv")["used_history"], false);
}

TEST_F(RawLog, AHolidayIsNoHoleAndAThinDayIsPointedOut) {
    train();
    ASSERT_EQ(shell("grep -v ,2024-05-15 week1.csv >closed.csv && "
                    "awk '!/,2024-05-15/ || NR % 12 == 0' week1.csv >thin.csv"),
              0);
    const std::string score = "score m.flmodel --out scored.csv ";
    EXPECT_EQ(run(score + "closed.csv")["used_history"], false);
    EXPECT_EQ(run(score + "closed.csv --holiday 2024-05-15")["used_history"], true);
    const json thin = run(score + "thin.csv");
    EXPECT_EQ(thin["used_history"], true);
    EXPECT_THAT(thin["warnings"].dump(), HasSubstr("2024-05-15 has"));
}

TEST_F(RawLog, ARowWithoutATimeAffectsOnlyItself) {
    train();
    ASSERT_EQ(shell(R"(cp week1.csv some.csv &&
awk -F, -v OFS=, 'NR > 1 && NR < 5 {$1 = 900000 + NR; $2 = ""; print}' week1.csv >>some.csv)"),
              0);
    run("score m.flmodel week1.csv --out whole.csv");
    EXPECT_THAT(run("score m.flmodel some.csv --out more.csv")["warnings"].dump(),
                HasSubstr("3 rows have no time"));
    EXPECT_EQ(shell("head -n -3 more.csv | cmp - whole.csv"), 0) << out;
}

TEST_F(RawLog, ReasonsAndRulesAreInPlainWords) {
    ASSERT_EQ(shell("fraudlens explain log.csv --model forest:trees=20 --row 29000 --json"), 0);
    EXPECT_THAT(out, HasSubstr("this card's repeat use of this merchant"));
    ASSERT_EQ(
        shell(
            "fraudlens explain log.csv --model rules --features card_ratio_30d --row 29000 --json"),
        0);
    EXPECT_THAT(out, HasSubstr("times this card's usual amount"));
}

TEST_F(RawLog, ALateLabelTrainsAsANegativeUntilItIsKnown) {
    ASSERT_EQ(
        shell(
            R"(awk -F, 'NR == 1 {print "transaction_id,chargeback_date"} $9 == 1 {print $1 ",2024-05-26"}' log.csv >late.csv && cut -d, -f1-8 log.csv >bare.csv)"),
        0);
    EXPECT_THAT(refusal("evaluate bare.csv --positives-from late.csv --models cart --by-time "
                        "28,7,7 --windows 1"),
                HasSubstr("known labels do not yet include"));
}

TEST_F(CommandLine, HistoryCostsNoPositivesOfAnEarlyWave) {
    ASSERT_EQ(shell(R"(fraudlens simulate --rows 6000 --out - | awk -F, -v OFS=, '
NR == 1 {print "time,card,merchant,amount,account_age,is_fraud"; next}
{wave = $2 < "2024-03-10" && NR % 5; print $2, $3, $4, $8, (wave ? 0 : 1 + NR * 37 % 119), (wave || $9)}' >log.csv)"),
              0);
    const json models = run("evaluate log.csv --folds 3 --repeats 1 --models "
                            "boosting:trees=50,boosting:trees=50:history=no")["models"];
    const double without = models[1]["average_precision"]["mean"];
    EXPECT_GT(without, 0.8);
    EXPECT_GT(models[0]["average_precision"]["mean"], without - 0.015);
}

TEST_F(CommandLine, CoinLabelsScoreAtChanceWithHistory) {
    folder.write("coin.csv", simulatedLog({.days = 84, .perDay = 150, .strength = 0}));
    const json result =
        run("evaluate coin.csv --models forest:trees=30,logistic,boosting,auto --entity "
            "card,shop --label-delay 1 --features "
            "card_risk_1d,card_risk_30d,shop_risk_7d,shop_run_30d,card_count_7d");
    for (const json& model : result["models"]) {
        EXPECT_NEAR(model["roc_auc"]["mean"].get<double>(), 0.5, 0.04);
    }
}

TEST_F(SharedCases, TiedRowsSeeNoneOfEachOther) {
    ASSERT_EQ(shell("fraudlens features ties.csv --entity card --features "
                    "card_count_1d,card_mean_1d --out - | cut -d, -f5-"),
              0);
    EXPECT_EQ(out, "card_count_1d,card_mean_1d\n0,\n1,5\n1,5\n3,7.666666666666667\n");
}

} // namespace
} // namespace fraudlens::test
