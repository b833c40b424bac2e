// The exports and lists of ../shared/cases.md, read with no options.

#include "tests/app/command_line.h"

#include <gmock/gmock.h>

#include <numeric>

namespace fraudlens::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Exports : public SharedExports {
protected:
    json expectCounts(const std::string& arguments, const std::string& family) {
        SCOPED_TRACE(arguments);
        const json right = json::parse(readBytes(folder / "right.json"))[family];
        json described = run("describe " + arguments);
        EXPECT_EQ(described["rows"], right["payments"]);
        EXPECT_EQ(described["positives"], right["frauds"]);
        return described;
    }

    double precisionOf(const std::string& arguments) {
        return run("evaluate --models boosting " +
                   arguments)["models"][0]["average_precision"]["mean"];
    }
};

TEST_F(Exports, DisputeColumnsAreLeftOutUnderAnyName) {
    const std::string list = " --positives-from disputes-frauds.csv";
    const double honest = precisionOf("disputes-clean.csv" + list);
    EXPECT_LT(honest, 0.3);
    EXPECT_EQ(precisionOf("disputes.csv" + list), honest);
    ASSERT_EQ(shell("sed '1s/Disputed Amount.*/x1,x2,x3,x4/' disputes.csv >renamed.csv"), 0);
    EXPECT_EQ(precisionOf("renamed.csv" + list), honest);

    EXPECT_THAT(
        expectCounts("disputes-clean.csv --positives-from disputes-list.csv", "disputes").dump(),
        HasSubstr("176 of its lines are not counted as fraud"));
}

TEST_F(Exports, EachPaymentCountsOnce) {
    const json steps = expectCounts("steps.csv --positives-from steps-list.csv", "steps");
    EXPECT_EQ(steps["group"], "Shopper Reference");
    EXPECT_THAT(steps.dump(), HasSubstr("18,142 lines are 6,000 payments"));
    EXPECT_EQ(run("describe steps.csv --id none")["rows"], 18142);
    ASSERT_EQ(shell("sed '2s/^[^,]*/typed by hand/' steps.csv >odd.csv"), 0);
    EXPECT_EQ(run("describe odd.csv")["rows"], 6001);

    EXPECT_EQ(expectCounts("items.csv --positives-from items-list.csv", "items")["amount"],
              "Total");
    expectCounts("weeks", "amounts");
    EXPECT_EQ(precisionOf("weeks"), precisionOf("plain.csv"));
}

TEST_F(Exports, TheAmountIsWhatWasPaidInWholeCurrency) {
    EXPECT_EQ(expectCounts("activity.csv", "activity")["amount"], "Gross");
    EXPECT_EQ(expectCounts("charges.csv", "amounts")["time"], "created");
    const auto savingsOf = [&](const std::string& arguments) -> double {
        return run("evaluate --models constant --goal savings --review-cost 1 " +
                   arguments)["models"][0]["threshold"]["savings"];
    };
    const double savings = savingsOf("plain.csv");
    EXPECT_GT(savings, 0);
    EXPECT_NEAR(savingsOf("charges.csv"), savings, 1e-6);
    EXPECT_NEAR(savingsOf("debits.csv"), savings, 1e-6);
    EXPECT_EQ(precisionOf("debits.csv"), precisionOf("plain.csv"));
}

TEST_F(Exports, HistoryFollowsZonesAndSkipsRefunds) {
    const auto lastRowsOf = [&](const std::string& file, const std::string& key) {
        EXPECT_EQ(shell(fmt::format("fraudlens features {} --out all.csv && "
                                    "(head -1 all.csv; grep {} all.csv) | cut -d, -f2- >some.csv",
                                    file, key)),
                  0)
            << err;
    };
    lastRowsOf("activity.csv", "buyer999");
    EXPECT_THAT(numbersIn("some.csv", "From Email Address_count_1d"), ElementsAre(0, 1, 2));
    lastRowsOf("refunds.csv", "C9999");
    EXPECT_DOUBLE_EQ(numbersIn("some.csv", "card_id_ratio_30d").back(), 0.5);
}

TEST_F(Exports, ListsOfAnyLayoutNameTheSameFrauds) {
    for (const std::string list :
         {"with-row-numbers", "with-verdicts", "without-ids", "with-deadline"}) {
        const std::string files = "numbered.csv --positives-from list-" + list + ".csv";
        const json described = expectCounts(files, "lists");
        if (list == "with-deadline") {
            EXPECT_EQ(described["label_time"], "Record Date");
        }
        ASSERT_EQ(shell(fmt::format("fraudlens features {} --out {}.csv", files, list)), 0) << err;
        EXPECT_EQ(numbersIn(list + ".csv", "fraud"), numbersIn("with-row-numbers.csv", "fraud"));
    }
}

TEST_F(Exports, SnapshotsAreLeftOutAndHonestLookupsStay) {
    const double alone = precisionOf("cards-log.csv");
    for (const std::string table : {"valid-to", "last-seen", "status"}) {
        EXPECT_EQ(precisionOf("cards-log.csv --join cards-" + table + ".csv"), alone) << table;
    }
    const std::string honest = "cards-log.csv --join cards-honest.csv";
    EXPECT_THAT(run("describe " + honest)["features"].dump(),
                AllOf(HasSubstr("product"), HasSubstr("opened")));
    EXPECT_GT(precisionOf(honest), alone + 0.03);
}

TEST_F(Exports, ALabelThatBelongsToAGroupIsNotLearnedFromIt) {
    EXPECT_NEAR(precisionOf("guilty-providers.csv"), 0.12, 0.04);
}

TEST_F(Exports, LateLabelsSetTheGapAndThePromiseHolds) {
    const std::vector<double> truth = numbersIn("late-truth.csv", "is_fraud");
    for (const std::string list : {"late-dated.csv", "late-undated.csv"}) {
        SCOPED_TRACE(list);
        ASSERT_EQ(shell("fraudlens train late.csv --model boosting --out m.flmodel --json "
                        "--positives-from " +
                        list),
                  0)
            << err;
        const json trained = json::parse(out);
        EXPECT_GE(trained["gap_days"], 75);
        EXPECT_LE(trained["gap_days"], 100);
        run("score m.flmodel late-new.csv --out scored.csv");
        const std::vector<double> alerts = numbersIn("scored.csv", "alert");
        const double recall = std::inner_product(truth.begin(), truth.end(), alerts.begin(), 0.0) /
                              std::reduce(truth.begin(), truth.end());
        EXPECT_NEAR(recall, trained["promised"]["recall"], 0.1);
    }
    EXPECT_GT(precisionOf("late.csv --positives-from late-dated.csv --by-time 28,90,7"), 0.2);
}

TEST_F(Exports, RulesMayNotLookIntoTheFuture) {
    const std::string files = "evaluate disputes.csv --positives-from disputes-frauds.csv ";
    for (const std::string column : {"Dispute Created (UTC)", "Dispute Date (UTC)"}) {
        EXPECT_THAT(refusal(fmt::format("{}--rule '{} > 2024-01-01'", files, column)),
                    HasSubstr(column));
    }
}

TEST_F(Exports, TheBlendFindsAPairOfCategories) {
    const json result = run("evaluate pairs.csv --models auto --folds 2 --repeats 1");
    EXPECT_GT(result["models"][0]["average_precision"]["mean"], 0.75);
}

TEST_F(Exports, ARuleComparesTwoColumns) {
    const json result =
        run("evaluate countries.csv --models constant --folds 2 --repeats 1 --all-labels-in "
            "--rule 'billing_country != shipping_country'");
    EXPECT_EQ(result["models"][1]["rule"]["alerts"], 126);
}

TEST_F(Exports, PublicTablesKeepEveryRowAndTheirHonestColumns) {
    for (const char* name : {"logs/ethereum.csv", "logs/aws-registrations.csv",
                             "logs/sparkov-via-excel.csv", "real/bitcoin-otc.csv"}) {
        const json described = run("describe " + data(name));
        EXPECT_EQ(described["rows"], described["lines"]) << name;
        EXPECT_THAT(described["findings"].dump(),
                    AllOf(Not(HasSubstr("The label belongs to")), Not(HasSubstr("far from all"))));
    }
    const json sales = run("describe " + data("real/sales.csv.gz"));
    EXPECT_EQ(sales["positives"], 1270);
    EXPECT_EQ(sales["unlabelled_rows"], 385414);
}

} // namespace
} // namespace fraudlens::test
