#include "tests/app/command_line.h"

#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const json& columnIn(const json& described, std::string_view name) {
    return *std::ranges::find(described["columns"], name,
                              [](const json& one) { return one["name"].get<std::string>(); });
}

class SecondFiles : public CommandLine {
protected:
    SecondFiles() {
        std::string log = "id,shop,amount\n";
        std::string list = "Reported,Transaction ID\n2024-03-01,999999\n";
        for (int row = 0; row < 600; ++row) {
            log += fmt::format("{},s{},{}\n", 1000 + row, row % 13, 10 + row * 7 % 90);
            list += row % 13 == 3 && row % 5 != 0 ? fmt::format("2024-03-02,{}\n", 1000 + row) : "";
        }
        std::string shops = "shop,danger\n";
        for (int shop = 0; shop < 12; ++shop) {
            shops += fmt::format("s{},{}\n", shop, shop % 2 == 1 ? 9 : shop % 3);
        }
        folder.write("log.csv", log);
        folder.write("list.csv", list + "2024-03-05,1003\n");
        folder.write("shops.csv", shops);
    }
};

TEST_F(SecondFiles, AddLabelsAndColumnsWithoutChangingTheRows) {
    const json stated = run("describe log.csv --join shops.csv --on shop --positives-from list.csv "
                            "--on 'id=Transaction ID'");
    EXPECT_EQ(stated["rows"], 600);
    EXPECT_EQ(stated["positives"], 37);
    EXPECT_EQ(stated["label_time"], "Reported");
    EXPECT_THAT(stated["features"], ElementsAre("shop", "amount", "danger"));
    EXPECT_THAT(stated["findings"].dump(), AllOf(HasSubstr("46 rows have no match"),
                                                 HasSubstr("1 of its keys matches no row")));
    EXPECT_EQ(run("describe log.csv --positives-from list.csv --join shops.csv"), stated);

    folder.write("twice.csv", "shop,danger\ns1,1\ns2,1\ns1,2\n");
    EXPECT_THAT(refusal("describe log.csv --join twice.csv --on shop"),
                HasSubstr("\"s1\" is in rows 1 and 3"));
}

TEST_F(SecondFiles, ScoringAsksForTheLookupTable) {
    run("train log.csv --join shops.csv --positives-from list.csv --ignore shop --model cart --out "
        "m.flmodel");
    EXPECT_THAT(refusal("score m.flmodel log.csv --out o.csv"),
                AllOf(HasSubstr("shops.csv"), HasSubstr("--join")));
    const json scored =
        run("score m.flmodel log.csv --out o.csv --join shops.csv --positives-from list.csv");
    EXPECT_EQ(scored["rows"], 600);
    EXPECT_GT(scored["results"]["tp"], 25);
    EXPECT_TRUE(readBytes(folder / "o.csv").starts_with("id,shop,amount,score,alert\n"));
}

TEST_F(SecondFiles, LookupsThatShareAColumnAreToldApartByTheirKeys) {
    ASSERT_EQ(
        shell(
            R"(awk -F, 'NR == 1 {print "id,danger"} NR > 1 {print $1 "," $1 % 7}' log.csv >ids.csv)"),
        0);
    run("train log.csv --join shops.csv --join ids.csv --positives-from list.csv --ignore shop "
        "--model logistic --out m.flmodel");
    run("score m.flmodel log.csv --out a.csv --join shops.csv --join ids.csv");
    run("score m.flmodel log.csv --out b.csv --join ids.csv --join shops.csv");
    EXPECT_EQ(readBytes(folder / "a.csv"), readBytes(folder / "b.csv"));
}

TEST_F(CommandLine, ABareListKeepsItsFirstIdAndItsLetterCase) {
    folder.write("log.csv", "id,x\nch_aB123,1\nch_Ab123,2\nch_cD456,3\nch_eF789,4\nch_gH000,5\n");
    folder.write("list.csv", "ch_aB123\nch_cD456\n");
    EXPECT_EQ(run("describe log.csv --positives-from list.csv --on id")["positives"], 2);
}

TEST_F(CommandLine, ClocksInDigitsAreReadAndLaterStampsLeftOut) {
    std::string csv = "txn_date,txn_time,created,updated_at,fraud\n";
    for (int row = 0; row < 60; ++row) {
        csv += fmt::format(
            "202403{0:02},{1:02}{2:02}56,202403{0:02}{1:02}{2:02}56,2024-04-{0:02},{3:d}\n",
            4 + row % 20, row % 24, row, row % 6 == 0);
    }
    folder.write("digits.csv", csv);
    ASSERT_EQ(shell("fraudlens features digits.csv --time txn_date --out - | sed -n '1p;4p' | cut "
                    "-d, -f6-"),
              0);
    EXPECT_EQ(out, "txn_date (hour),txn_date (weekday)\n2,2\n");
    EXPECT_EQ(columnIn(run("describe digits.csv"), "created")["kind"], "datetime");
}

TEST_F(CommandLine, AFolderAPipeAndAWorkbookGiveWhatTheFileDoes) {
    const json whole = run("describe data.csv");
    ASSERT_EQ(shell("mkdir days && head -400 data.csv >days/1.csv && (head -1 data.csv; tail -n "
                    "+401 data.csv) | gzip >days/2.csv.gz"),
              0);
    EXPECT_EQ(run("describe days"), whole);
    EXPECT_EQ(run("describe - <data.csv"), whole);
    ASSERT_EQ(shell("fraudlens features data.csv --out book.xlsx && fraudlens features data.csv "
                    "--out same.csv"),
              0);
    EXPECT_EQ(run("describe book.xlsx")["columns"], run("describe same.csv")["columns"]);
}

TEST_F(CommandLine, WorkbooksKeepDatesAndFormulaValuesInBothDateSystems) {
    for (const char* name : {"1900.xlsx", "1904.xlsx", "1900.xls", "1904.xls", "1904.ods"}) {
        const std::string path =
            "'" + (sourcePath("tests/formats/workbooks") / name).string() + "'";
        const json described = run("describe " + path);
        EXPECT_EQ(described["rows"], 12) << name;
        EXPECT_EQ(described["sheet"], "Daten ü");
        EXPECT_EQ(described["columns"].size(), 8U);
        EXPECT_EQ(columnIn(described, "double")["mean"], 13.25);
        ASSERT_EQ(
            shell("fraudlens features " + path + " --out - | sed -n 2p | tr T ' ' | cut -d, -f1-5"),
            0);
        EXPECT_EQ(out, "2024-03-01 12:00:00,2023-01-01,1.125,2.25,low\n") << name;
        EXPECT_THAT(refusal("describe " + path + " --sheet other"), HasSubstr("Daten ü"));
    }
}

TEST_F(CommandLine, AWorkbooksTextNumbersAreSettledAsInItsCsv) {
    folder.write("t.csv", "typed\topen\tclear\n1.125\t1,125\t2,25\n3.125\t3,125\t4,25\n");
    ASSERT_EQ(shell("cut -f1,2 t.csv >two.csv && fraudlens features t.csv --decimal point --out "
                    "book.xlsx && fraudlens features two.csv --decimal point --out two.xlsx"),
              0)
        << err;
    const json described = run("describe book.xlsx");
    EXPECT_EQ(columnIn(described, "typed")["mean"], 2.125);
    EXPECT_EQ(columnIn(described, "open")["mean"], 2.125);
    EXPECT_THAT(refusal("describe two.xlsx"), HasSubstr("\"1,125\" in open is ambiguous"));
    EXPECT_EQ(columnIn(run("describe two.xlsx --decimal comma"), "typed")["mean"], 2.125);
}

TEST_F(CommandLine, ScoredFilesKeepTheirCellsAndAppend) {
    folder.write("de.csv",
                 "\uFEFFx;Betrag;note;fraud\n-1,68E-06;-51,11 EUR;＝1+1;1\n2,5;3,00 EUR;a;0\n");
    run("train de.csv --model cart --features x --at 0.5 --out m.flmodel");
    folder.write("all.csv", "before\n");
    ASSERT_EQ(shell("fraudlens score m.flmodel de.csv --out /dev/stdout >>all.csv"), 0) << err;
    EXPECT_THAT(
        readBytes(folder / "all.csv"),
        testing::StartsWith(
            "before\n\uFEFFx;Betrag;note;fraud;score;alert\n-1,68E-06;-51,11 EUR;'＝1+1;1;"));
    ASSERT_EQ(shell("echo old >real.csv && ln -s real.csv link.csv && fraudlens score m.flmodel "
                    "de.csv --out link.csv && test -L link.csv"),
              0);
    EXPECT_THAT(readBytes(folder / "real.csv"), HasSubstr("score;alert"));
}

TEST_F(CommandLine, AnInterruptLeavesNoDraft) {
    run("train data.csv --model cart --out m.flmodel");
    ASSERT_EQ(
        shell("mkdir o && mkfifo pipe && { fraudlens score m.flmodel - --out o/s.csv <pipe & exec "
              "3>pipe; head -5 data.csv >&3; "
              "until [ -n \"$(ls -A o)\" ]; do sleep 0.05; done; kill -TERM $!; wait; ls -A o; }"),
        0);
    EXPECT_EQ(out, "");
}

TEST_F(CommandLine, RunningOutOfMemoryIsAClearRefusal) {
    ASSERT_EQ(shell("fraudlens simulate --rows 400000 --out big.csv"), 0);
    for (const int kilobytes : {330'000, 400'000}) {
        EXPECT_EQ(shell(fmt::format(
                      "ulimit -v {} && fraudlens train big.csv --model forest --out m.flmodel",
                      kilobytes)),
                  2);
        EXPECT_THAT(err, HasSubstr("memory"));
    }
}

TEST_F(CommandLine, PicturesNeedNoDisplayWhateverTheTheme) {
    EXPECT_EQ(shell("QT_QPA_PLATFORMTHEME=gtk3 XDG_CURRENT_DESKTOP=GNOME fraudlens evaluate "
                    "data.csv --models cart --repeats 1 --plot p.png"),
              0)
        << err;
}

TEST_F(CommandLine, AnUnseenValueOfTwoIsScoredAsNeither) {
    std::string csv = "channel,fraud\n";
    for (int row = 0; row < 400; ++row) {
        csv +=
            fmt::format("{},{:d}\n", row % 4 == 0 ? "web" : "shop", row % 8 == 0 || row % 50 == 1);
    }
    folder.write("two.csv", csv);
    folder.write("new.csv", "channel,fraud\nshop,no\nweb,YES\nphone,False\n,true\n");
    run("train two.csv --model logistic --out m.flmodel");
    const json results = run("score m.flmodel new.csv --out o.csv")["results"];
    EXPECT_EQ(results["tp"].get<int>() + results["fn"].get<int>(), 2);
    ASSERT_EQ(shell("tail -n +2 o.csv | sort -s -t, -k3,3g | cut -d, -f1 | xargs; cut -d, -f3 "
                    "o.csv | sort -u | wc -l"),
              0);
    EXPECT_EQ(out, "shop phone web\n4\n");
}

TEST_F(CommandLine, TimesInPartsAndOtherDates) {
    std::string csv = "Year,Month,Day,Clock,opened,dob,unix_time,fraud\n";
    for (int row = 0; row < 60; ++row) {
        csv +=
            fmt::format("2024,3,{},{:02}:30,2024-02-{:02},1990-01-{:02},{},{:d}\n", 4 + row % 20,
                        row % 24, 1 + row % 9, 1 + row % 7, 1709510400 + 40000 * row, row % 6 == 0);
    }
    folder.write("parts.csv", csv);
    ASSERT_EQ(shell("fraudlens features parts.csv --out - | head -2 | cut -d, -f9-"), 0);
    EXPECT_EQ(out, "Clock (hour),Clock (weekday),opened (days before),dob (years "
                   "before)\n0,0,32.020833333333336,34\n");
    EXPECT_THAT(run("describe parts.csv --time unix_time")["features"],
                Contains("unix_time (hour)"));
}

TEST_F(SharedCases, ColumnsGiveTheirRightValues) {
    const auto averagePrecision = [&](const std::string& arguments) {
        return run("evaluate " + arguments)["models"][0]["average_precision"]["mean"].get<double>();
    };
    EXPECT_EQ(run("describe one-number.csv")["columns"].size(), 3U);
    EXPECT_GT(averagePrecision("local-hour.csv --models forest"), 0.95);
    EXPECT_GT(averagePrecision("codes.csv --models logistic"), 0.5);
    EXPECT_NE(columnIn(run("describe addresses.csv"), "host")["kind"], "number");
    EXPECT_THAT(run("describe late-leak.csv")["features"], ElementsAre("amount"));
    EXPECT_THAT(run("describe late-leak.csv --ignore amount")["features"], Not(Contains("refund")));
    EXPECT_THAT(run("describe strong-amount.csv")["features"], Contains("amount"));
    EXPECT_EQ(run("describe rare-minus-one.csv")["positive"], "-1");
    EXPECT_THAT(findingIn(run("describe blank-negatives.csv"), "label"),
                HasSubstr("count as negative"));

    const std::string savings =
        "threshold currencies.csv --score risk --goal savings --review-cost 0";
    EXPECT_THAT(refusal(savings), HasSubstr("--rates"));
    EXPECT_EQ(run(savings + " --rates usd=1,JPY=0.01")["savings"], 2500);
    ASSERT_EQ(shell("fraudlens threshold currencies.csv --score risk --at 0.5"), 0);
    EXPECT_THAT(out, HasSubstr("150,000.00 JPY and 1,000.00 USD"));

    run("train truth-digits.csv --model logistic --out m.flmodel");
    const json results = run("score m.flmodel truth-words.csv --out o.csv")["results"];
    EXPECT_EQ(results["tp"].get<int>() + results["fn"].get<int>(), 20);
}

TEST_F(SharedCases, PublishedFilesOpenAsTheyAre) {
    const auto describe = [&](const char* file, int rows, int positives,
                              const std::string& options = "") {
        json described = run("describe " + data(file) + options);
        EXPECT_EQ(described["rows"], rows) << file;
        EXPECT_EQ(described["positives"], positives) << file;
        return described;
    };
    EXPECT_THAT(describe("logs/cloudwalk.csv", 3199, 391)["entities"],
                testing::IsSupersetOf({"merchant_id", "user_id", "device_id"}));
    const json tabformer = describe("logs/tabformer.csv", 19963, 27);
    EXPECT_THAT(tabformer["time_columns"], ElementsAre("Year", "Month", "Day", "Time"));
    EXPECT_EQ(columnIn(tabformer, "Zip")["kind"], "category");
    EXPECT_THAT(describe("logs/sparkov-raw.csv", 13622, 514,
                         " --join " + data("logs/sparkov-customers.csv"))["features"],
                Contains("dob (years before)"));
    EXPECT_THAT(findingIn(describe("logs/sparkov-via-excel.csv", 6025, 25), "rounded"),
                HasSubstr("cc_num"));
    const json aws = describe("logs/aws-transactions.csv", 1611, 95);
    EXPECT_EQ(aws["group"], "ENTITY_ID");
    EXPECT_EQ(aws["label_time"], "LABEL_TIMESTAMP");
    EXPECT_EQ(findingIn(aws, "unripe"), "");
    EXPECT_THAT(describe("logs/ethereum.csv", 9841, 2179)["features"].dump(),
                Not(testing::ContainsRegex("ERC20|Index")));
    EXPECT_THAT(describe("logs/nsl-kdd.txt", 25192, 11743, " --negative normal")["features"],
                Not(Contains("Column 43")));
    describe("logs/credit-g.arff", 1000, 300);
    EXPECT_EQ(describe("workbooks/taiwan.xlsx", 30000, 6636)["columns"],
              describe("logs/taiwan.csv", 30000, 6636)["columns"]);
    describe("workbooks/taiwan-cut.xls", 10000, 2259);
    describe("workbooks/insurance_claims.xlsx", 1000, 247);
    describe("workbooks/german-credit.xls", 1000, 300);
}

TEST_F(SharedCases, ParquetIsReadThroughDuckDb) {
    const std::string taiwan = data("parquet/taiwan_default_15k.parquet");
    EXPECT_EQ(shell("FRAUDLENS_DUCKDB=absent.so fraudlens describe " + taiwan), 2);
    EXPECT_THAT(err, AllOf(HasSubstr("Parquet"), HasSubstr("libduckdb")));
    if (std::getenv("FRAUDLENS_DUCKDB") == nullptr) {
        GTEST_SKIP() << "FRAUDLENS_DUCKDB does not name DuckDB's library.";
    }
    EXPECT_EQ(run("describe " + taiwan)["positives"], 3352);
    EXPECT_EQ(run("describe " + data("parquet/ulb_first_rows.parquet"))["unlabelled_rows"], 1);
}

} // namespace
} // namespace fraudlens::test
