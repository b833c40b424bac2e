#include "tests/app/command_line.h"

namespace fraudlens::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class NewColumns : public CommandLine {
protected:
    void SetUp() override { ASSERT_EQ(shell("fraudlens simulate --rows 3000 --out log.csv"), 0); }

    std::vector<std::string> featuresOf(const std::string& arguments) {
        return run("describe " + arguments)["features"];
    }
};

TEST_F(NewColumns, AreJudgedByWhatTheyAreMadeFrom) {
    std::string csv = "amount,balance,refund,is_fraud\n";
    for (int row = 0; row < 600; ++row) {
        const bool fraud = row % 15 == 0;
        const int amount = 10 + row * 37 % 211;
        csv += fmt::format("{}.5,{}.5,{},{:d}\n", amount, amount + (fraud ? 0 : 1 + row * 13 % 47),
                           fraud ? std::to_string(amount) : "", fraud);
    }
    folder.write("a.csv", csv);
    const std::string file =
        "a.csv --column 'left over = balance - amount' --column 'back = refund is null' "
        "--column 'twice = back * 2' --column 'told = is_fraud + amount'";
    EXPECT_THAT(featuresOf(file), testing::ElementsAre("amount", "balance", "left over"));
    EXPECT_THAT(out, AllOf(HasSubstr("twice is left out, as it is made from refund"),
                           HasSubstr("told is made from is_fraud")));
    EXPECT_THAT(featuresOf(file + " --keep back --ignore 'left over'"),
                testing::ElementsAre("amount", "balance", "back"));
    EXPECT_THAT(refusal("describe " + file + " --keep told"), HasSubstr("gives the label away"));
    EXPECT_THAT(refusal("evaluate " + file + " --rule 'twice > 0'"), HasSubstr("made from refund"));
    const json result =
        run("evaluate " + file + " --models cart --folds 3 --repeats 1 --rule 'left over = 0'");
    EXPECT_EQ(result["models"][0]["average_precision"]["mean"], 1);
    EXPECT_EQ(result["models"][1]["rule"]["alerts"], 40);
}

TEST_F(NewColumns, AnEmptiedAccountIsNoLeakInPaySim) {
    SKIP_WITHOUT_SHARED();
    const auto precisionWith = [&](const std::string& options) -> double {
        return run(fmt::format("evaluate '{}' --models boosting --folds 3 --repeats 1 {}",
                               sharedPath("data/small/paysim_sample_10k_no_ids.csv").string(),
                               options))["models"][0]["average_precision"]["mean"];
    };
    EXPECT_LT(precisionWith(""), 0.95);
    EXPECT_GT(precisionWith("--column 'left = oldbalanceOrg - amount'"), 0.98);
}

TEST_F(NewColumns, FaultsNameTheColumn) {
    for (const auto& [column, cause] : {std::pair("amount * 2", "NAME = FORMULA"),
                                        {"amount >= 2", "NAME = FORMULA"},
                                        {"Amount = 2", "already a column"},
                                        {"a = a + 1", "new column a: There is no column"},
                                        {"a = time", "cannot be a time"}}) {
        EXPECT_THAT(refusal(fmt::format("describe log.csv --column '{}'", column)),
                    HasSubstr(cause));
    }
}

TEST_F(NewColumns, AreWrittenAndScoredInFilesStreamsAndTheCaseBook) {
    const std::string columns =
        " --column 'kind = left(category, 3)' --column 'usual = amount / card_mean_7d' "
        "--column 'odd = usual > 2 or kind = ele' --column 'twice = 2 * amount' --features "
        "kind,usual,odd,twice";
    ASSERT_EQ(shell("fraudlens features log.csv --out f.csv" + columns), 0) << err;
    EXPECT_EQ(numbersIn("f.csv", "twice")[5], 2 * numbersIn("log.csv", "amount")[5]);
    EXPECT_THAT(readBytes(folder / "f.csv"), HasSubstr("is_fraud,kind,usual,odd,twice\n"));

    ASSERT_EQ(
        shell("head -2701 log.csv >old.csv && (head -1 log.csv; tail -300 log.csv) >new.csv && "
              "fraudlens train old.csv --model logistic --at 0.004 --out m.flmodel" +
              columns),
        0)
        << err;
    const json scored = run("score m.flmodel new.csv --out file.csv --with reasons");
    EXPECT_EQ(scored["used_history"], true);
    EXPECT_THAT(readBytes(folder / "file.csv"), HasSubstr("usual = "));
    ASSERT_EQ(shell("cat new.csv | fraudlens score m.flmodel - --out - >stream.csv"), 0) << err;
    EXPECT_EQ(numbersIn("stream.csv", "score"), numbersIn("file.csv", "score"));
    ASSERT_EQ(shell("fraudlens add b.flbook new.csv --model m.flmodel && fraudlens verdicts "
                    "b.flbook --out v.csv"),
              0)
        << err;
    EXPECT_EQ(numbersIn("v.csv", "score").size(), scored["alerts"]);

    // The fallback does without all that is made from history.
    ASSERT_EQ(shell("sed 's/,20[0-9][0-9]-/,2090-/' new.csv >late.csv"), 0);
    ASSERT_EQ(shell("fraudlens score m.flmodel late.csv --out late-scored.csv --with reasons"), 0)
        << err;
    EXPECT_THAT(readBytes(folder / "late-scored.csv"),
                AllOf(HasSubstr("twice = "), Not(HasSubstr("usual = "))));
}

TEST_F(NewColumns, OneMadeFromEarlierLabelsIsUsedOnlyByTime) {
    const auto foldsWith = [&](const std::string& options) {
        return run("evaluate log.csv --models logistic --folds 2 --repeats 1 --entity card "
                   "--features amount " +
                   options)["models"][0];
    };
    EXPECT_EQ(foldsWith("--column 'r = 2 * card_risk_30d' --features r"), foldsWith(""));
    EXPECT_THAT(featuresOf("log.csv --no-history --column 'r = 2 * card_count_1d'"),
                Not(Contains("r")));
}

using Where = NewColumns;

TEST_F(Where, KeepsRowsWithTheHistoryOfAllAndTheirOwnNumbers) {
    const std::string where =
        " --column 'big = amount > 40' --where 'big = 1 and card_count_7d > 0'";
    ASSERT_EQ(shell("fraudlens features log.csv --out all.csv && fraudlens features log.csv --out "
                    "part.csv" +
                    where),
              0)
        << err;
    const std::vector<double> amounts = numbersIn("all.csv", "amount");
    const std::vector<double> counts = numbersIn("all.csv", "card_count_7d");
    std::vector<double> rows;
    std::vector<double> keptCounts;
    for (Row row = 0; row < amounts.size(); ++row) {
        if (amounts[row] > 40 && counts[row] > 0) {
            rows.push_back(row);
            keptCounts.push_back(counts[row]);
        }
    }
    EXPECT_EQ(numbersIn("part.csv", "card_count_7d"), keptCounts);
    EXPECT_EQ(run("describe log.csv --no-history" + where)["rows"], rows.size());
    run("evaluate log.csv --models logistic --folds 2 --repeats 1 --scores s.csv" + where);
    EXPECT_THAT(numbersIn("s.csv", "row"), testing::UnorderedElementsAreArray(rows));
    EXPECT_THAT(refusal("explain log.csv --model logistic --row 0" + where),
                HasSubstr("not among"));
}

TEST_F(Where, ASavedModelKeepsTheHistoryOfAllRowsAndSaysWhatItSaw) {
    ASSERT_EQ(
        shell("head -2701 log.csv >old.csv && (head -1 log.csv; tail -300 log.csv) >new.csv && "
              "fraudlens train old.csv --model logistic --at 0.1 --out m.flmodel --where 'amount > "
              "20' "
              "--features amount,card_count_7d"),
        0)
        << err;
    EXPECT_THAT(out, HasSubstr("tested only where amount > 20"));
    run("score m.flmodel new.csv --out new-scored.csv");
    ASSERT_EQ(shell("fraudlens score m.flmodel log.csv --out all-scored.csv"), 0) << err;
    const std::vector<double> all = numbersIn("all-scored.csv", "score");
    EXPECT_EQ(numbersIn("new-scored.csv", "score"), std::vector(all.end() - 300, all.end()));
}

TEST_F(Where, AValueThatNoRowHoldsIsPointedOut) {
    EXPECT_THAT(refusal("describe log.csv --where 'channel = wbe'"),
                AllOf(HasSubstr("no row meets"), HasSubstr("never \"wbe\"")));
    EXPECT_THAT(refusal("describe log.csv --where 'amount >'"),
                HasSubstr("In the condition amount >"));
    ASSERT_EQ(shell("fraudlens evaluate log.csv --models constant --where 'channel != wbe' --rule "
                    "'category = x'"),
              0)
        << err;
    EXPECT_THAT(
        err, AllOf(HasSubstr("--where: channel is never"), HasSubstr("--rule: category is never")));
}

} // namespace
} // namespace fraudlens::test
