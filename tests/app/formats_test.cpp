#include "tests/app/command_line.h"
#include "tests/support/logs.h"

namespace fraudlens::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Formats : public CommandLine {
protected:
    [[nodiscard]] static std::string workbook(const char* name) {
        return "'" + (sourcePath("tests/formats/workbooks") / name).string() + "'";
    }

    [[nodiscard]] std::vector<std::string> cellsOf(const std::filesystem::path& file,
                                                   const char* name) const {
        const Table table = readTable(folder.path() / file);
        std::vector<std::string> cells;
        cells.reserve(table.rowCount);
        for (Row row = 0; row < table.rowCount; ++row) {
            cells.push_back(table.columns[table.require(name)].text(row));
        }
        return cells;
    }

    /// Leaves m.flmodel, which has history, and the rows that follow its own in day1.csv and
    /// day2.csv.
    void trainOnLog() {
        folder.write("log.csv", simulatedLog({.days = 42, .perDay = 30}));
        folder.write("day1.csv",
                     simulatedLog({.days = 1, .perDay = 30, .firstDay = 42, .seed = 2}));
        folder.write("day2.csv",
                     simulatedLog({.days = 1, .perDay = 30, .firstDay = 43, .seed = 3}));
        ASSERT_EQ(shell("sed -i '2,$s/,/,+49 /' log.csv day?.csv && fraudlens train log.csv "
                        "--model logistic --at 0.2 --entity card --features signal,card_count_7d "
                        "--out m.flmodel"),
                  0)
            << err;
    }
};

class Parquet : public Formats {
protected:
    void SetUp() override {
        if (shell("test -n \"$FRAUDLENS_DUCKDB\" && command -v duckdb") != 0) {
            GTEST_SKIP() << "This needs duckdb, and FRAUDLENS_DUCKDB to name its library.";
        }
    }

    void duckDb(const std::string& sql) {
        folder.write("script.sql", sql);
        ASSERT_EQ(shell("duckdb -bail <script.sql"), 0) << err;
    }
};

TEST_F(Parquet, AFolderOfManyFilesIsRead) {
    duckDb("COPY (SELECT range AS x, range % 2 AS fraud FROM range(4)) TO 'one.parquet'");
    ASSERT_EQ(shell("mkdir many && for n in $(seq 600); do ln one.parquet many/$n.parquet; done"),
              0);
    EXPECT_EQ(run("describe many")["rows"], 2400);
}

TEST_F(Parquet, TimesAreInTheirOwnZoneWhateverTheMachinesIs) {
    const std::string select = "COPY (SELECT '2024-07-01 22:30:00+00'::TIMESTAMPTZ + INTERVAL "
                               "(range) HOUR AS time, range % 2 AS fraud FROM range(30)) TO ";
    duckDb(
        select + "'utc.parquet';" + select +
        R"('paris.parquet' (KV_METADATA {pandas: '{"columns": [{"field_name": "time", "metadata": {"timezone": "Europe/Paris"}}]}'}))");
    for (const char* zone : {"UTC", "Asia/Tokyo", "America/Lima"}) {
        ASSERT_EQ(shell(fmt::format("for file in utc paris; do TZ={} fraudlens features "
                                    "$file.parquet --out - | sed -n 2p | cut -d, -f1,3; done",
                                    zone)),
                  0)
            << err;
        EXPECT_EQ(out, "2024-07-01 22:30:00+00:00,22\n2024-07-02 00:30:00+02:00,0\n");
    }
}

TEST_F(Parquet, FoldersGiveColumnsAndRowNumbersGiveNone) {
    duckDb("COPY (SELECT ['US', 'New Zealand', NULL][range % 3 + 1] AS country, range * 7 % 5 AS "
           "x, range % 2 AS fraud, "
           "range * 37 % 101 AS __index_level_0__, (1234567890123456780 + range % 9)::DECIMAL(38, "
           "10) AS account FROM range(90)) TO 'lake' (FORMAT parquet, PARTITION_BY country)");
    EXPECT_THAT(run("describe lake")["features"],
                testing::UnorderedElementsAre("x", "account", "country"));
    EXPECT_THAT(cellsOf("lake", "country"),
                AllOf(testing::Contains("New Zealand").Times(30), testing::Contains("").Times(30)));
    EXPECT_THAT(cellsOf("lake", "account"), testing::Contains("1234567890123456781").Times(10));
    ASSERT_EQ(shell("mkdir lake/_delta_log"), 0);
    EXPECT_THAT(refusal("describe lake"), HasSubstr("Delta Lake"));
}

TEST_F(Parquet, ADamagedFileIsRefusedAndAPackedOneRead) {
    duckDb("COPY (FROM 'data.csv') TO 'data.parquet'");
    ASSERT_EQ(shell("head -c 900 data.parquet >cut.parquet && gzip data.parquet"), 0);
    EXPECT_THAT(refusal("describe cut.parquet"), HasSubstr("cut off or damaged"));
    EXPECT_EQ(run("describe data.parquet.gz")["rows"], 900);
}

TEST_F(Formats, AWorkbookGivesStoredValuesHoweverTheyAreShown) {
    for (const char* name : {"shown.xlsx", "shown.xls", "shown.ods"}) {
        SCOPED_TRACE(name);
        const std::filesystem::path path = sourcePath("tests/formats/workbooks") / name;
        EXPECT_THAT(cellsOf(path, "time"),
                    ElementsAre("2024-03-13 09:30:00", "2024-03-14 09:30:00", "2024-03-15 09:30:00",
                                "2024-04-13 09:30:00", "2024-04-14 09:30:00",
                                "2024-04-15 09:30:00"));
        EXPECT_THAT(cellsOf(path, "amount"),
                    ElementsAre("10.25", "11.25", "12.25", "10.25", "11.25", "12.25"));
        EXPECT_THAT(cellsOf(path, "waited"),
                    ElementsAre("0.25", "0.75", "1.25", "0.25", "0.75", "1.25"));
        EXPECT_THAT(cellsOf(path, "shop"),
                    ElementsAre("Zoë €", "Zoë €", "Bar", "Zoë €", "Zoë €", "Bar"));
    }
    EXPECT_THAT(cellsOf(sourcePath("tests/formats/workbooks/shown.ods"), "id"),
                testing::Contains("1234567890123456781"));
    ASSERT_EQ(shell("gzip <" + workbook("shown.xlsx") + " >packed.gz"), 0);
    EXPECT_EQ(run("describe packed.gz")["rows"], 6);
    EXPECT_EQ(run("describe " + workbook("shown.zip"))["rows"], 6);
}

TEST_F(Formats, SheetsAreJoinedInAnyColumnOrderWithoutSumsOrExtracts) {
    EXPECT_THAT(cellsOf(sourcePath("tests/formats/workbooks/months.xlsx"), "amount"),
                ElementsAre("1", "2", "3", "4", "5", "6", "7", "8"));
}

TEST_F(Formats, AChartInAnXlsChangesNoCell) {
    EXPECT_THAT(cellsOf(sourcePath("tests/formats/workbooks/chart.xls"), "amount"),
                ElementsAre("10.5", "11.5", "12.5", "13.5", "14.5", "15.5"));
}

TEST_F(Formats, AListMayHaveASheetForEachMonthAndSaysWhichItLeavesOut) {
    std::string log = "id,amount\n";
    for (int row = 1; row <= 40; ++row) {
        log += fmt::format("p{},{}\n", row, row + 100);
    }
    folder.write("log.csv", log);
    const json labelled = run("describe log.csv --positives-from " + workbook("lists.xlsx"));
    EXPECT_EQ(labelled["positives"], 5);
    const auto namesTheOthers = AllOf(
        HasSubstr(
            "The sheet March is left out, as its columns differ from those of January in note."),
        HasSubstr("The sheet Draft is left out, as it is hidden."));
    EXPECT_THAT(labelled["findings"].dump(), namesTheOthers);

    const json list = run("describe " + workbook("lists.xlsx"));
    EXPECT_EQ(list["joined_sheets"], json({"January", "February"}));
    EXPECT_THAT(list["findings"].dump(), namesTheOthers);
}

TEST_F(Formats, ASpreadsheetsDayNumbersAreDates) {
    folder.write("t.csv", "Created at,x\n45292.5,1\n45293.25,2\n");
    EXPECT_THAT(cellsOf("t.csv", "Created at"),
                ElementsAre("2024-01-01 12:00:00", "2024-01-02 06:00:00"));

    // Under "time" they could be seconds since midnight, and only their fractions tell.
    std::string csv = "time,timestamp\n";
    for (int row = 0; row < 20; ++row) {
        csv += fmt::format("{:.10f},{:.6f}\n", 45292 + (row * 977 + 1) / 86400.0,
                           34200 + row * 1.234567);
    }
    folder.write("t.csv", csv);
    EXPECT_EQ(cellsOf("t.csv", "time")[1], "2024-01-01 00:16:18");
    EXPECT_EQ(cellsOf("t.csv", "timestamp")[1], "34201.234567");
}

TEST_F(Formats, AnExportWithDisputeColumnsSaysHowToLabelIt) {
    std::string log = "id,amount,Dispute Status\n";
    for (int row = 0; row < 60; ++row) {
        log += fmt::format("ch_{},{},{}\n", row, row * 7 % 23,
                           row % 10 > 0 ? "" : std::array{"lost", "won", "open"}.at(row % 3));
    }
    folder.write("log.csv", log);
    EXPECT_THAT(refusal("evaluate log.csv"),
                HasSubstr("with the condition `Dispute Status` is not null"));
    EXPECT_EQ(run("describe log.csv --positives-from log.csv --positives-where '`Dispute Status` "
                  "is not null'")["positives"],
              6);
}

TEST_F(Formats, ScoreSaysWhichSheetsItRead) {
    run("train " + workbook("shown.xlsx") + " --model 'amount > 12' --at 1 --out m.flmodel");
    const json scored = run("score m.flmodel " + workbook("shown.xls") + " --out o.csv");
    EXPECT_EQ(scored["rows"], 6);
    EXPECT_THAT(scored["warnings"].dump(), HasSubstr("March and April"));
}

TEST_F(Formats, ArffFollowsItsDatePatternAndDropsComments) {
    folder.write(
        "t.arff",
        "@relation t\n@attribute when date \"MM/dd/yy 'at' HH\" % of the payment\n"
        "@attribute class {no,yes}\n@data\n'03/04/24 at 05',no % checked\n'03/05/24 at 17',yes%\n");
    EXPECT_THAT(cellsOf("t.arff", "when"),
                ElementsAre("2024-03-04 05:00:00", "2024-03-05 17:00:00"));
    EXPECT_THAT(cellsOf("t.arff", "class"), ElementsAre("no", "yes"));
}

TEST_F(Formats, BetweenTabsAQuoteThatDoesNotEndItsCellIsText) {
    folder.write("t.tsv", "item\tx\n\"Big\" shop\t1\n\"a\tb\"\t2\n\"5 disk\t3\nplain\t4\n");
    EXPECT_THAT(cellsOf("t.tsv", "item"), ElementsAre("\"Big\" shop", "a\tb", "\"5 disk", "plain"));
    folder.write("t.tsv", "item\tx\n\"open\t1\nplain\t2\ntv 32\"\t3\n");
    EXPECT_THAT(cellsOf("t.tsv", "item"), ElementsAre("\"open", "plain", "tv 32\""));
}

TEST_F(Formats, CodesKeepTheirLettersAndAddressesLoseTheirCase) {
    std::string csv = "diag,claim_code,amount,email\n";
    for (int row = 0; row < 400; ++row) {
        csv += fmt::format("{}{},{}{},{}{},{}\n", row % 50 == 7 ? "V" : "", 700 + row % 40,
                           row == 7 ? "V" : "", 700 + row % 40, row == 7 ? "R" : "", row,
                           std::array{"al99@x.org", "Al99@x.org", "AL99@X.ORG"}.at(row % 3));
    }
    folder.write("t.csv", csv);
    EXPECT_EQ(cellsOf("t.csv", "diag")[7], "V707");
    EXPECT_EQ(cellsOf("t.csv", "claim_code")[7], "V707");
    EXPECT_EQ(readTable(folder / "t.csv").columns[2].kind, ColumnKind::Number);
    EXPECT_THAT(cellsOf("t.csv", "email"), testing::Each("al99@x.org"));
}

TEST_F(Formats, AScoredFileServesAsEarlierRows) {
    trainOnLog();
    run("score m.flmodel day1.csv --out scored.csv");
    ASSERT_THAT(readBytes(folder / "scored.csv"), HasSubstr("'+49"));
    EXPECT_EQ(run("score m.flmodel day2.csv --earlier day1.csv --out a.csv")["used_history"], true);
    run("score m.flmodel day2.csv --earlier scored.csv --out b.csv");
    EXPECT_EQ(readBytes(folder / "a.csv"), readBytes(folder / "b.csv"));
}

TEST_F(Formats, ADayWithOnlyAHeaderIsScoredAsNoRows) {
    trainOnLog();
    ASSERT_EQ(shell("head -1 day1.csv >quiet.csv"), 0);
    for (const std::string input : {"quiet.csv", "- <quiet.csv", "quiet.csv --book b.flbook"}) {
        EXPECT_EQ(run("score m.flmodel " + input + " --out o.csv")["rows"], 0);
        EXPECT_THAT(readBytes(folder / "o.csv"), testing::EndsWith(",score,alert\n"));
    }
    EXPECT_EQ(run("score m.flmodel day1.csv --earlier quiet.csv --out o.csv")["rows"], 30);
}

TEST_F(Formats, ARowOfSumsIsNeverAPayment) {
    const std::string rows = "id,amount,fraud\na,1.5,0\nb,2,1\nc,3,0\nd,9,1\n";
    ASSERT_EQ(shell("mkdir days"), 0);
    for (const char* name : {"t.csv", "days/1.csv", "days/2.csv"}) {
        folder.write(name, rows + "Total,15.5,\n\n");
    }
    run("train t.csv --model 'amount > 5' --at 1 --out m.flmodel");
    for (const std::string options : {"", " --book b.flbook"}) {
        const json scored = run("score m.flmodel t.csv --out o.csv" + options);
        EXPECT_EQ(scored["rows"], 4);
        EXPECT_THAT(scored["warnings"].dump(), HasSubstr("sums"));
    }
    EXPECT_EQ(readTable(folder / "days").rowCount, 8U);
    for (const char* payments :
         {"a,1,0\nb,2,1\nc,3,0\nTotal,900,1\n", "Total,1,0\nb,2,0\nc,3,0\nTotal,6,1\n"}) {
        folder.write("shop.csv", std::string("id,amount,fraud\n") + payments);
        EXPECT_EQ(run("score m.flmodel shop.csv --out o.csv")["rows"], 4);
    }
}

TEST_F(Formats, WhatCannotBeWrittenWholeIsNotWritten) {
    for (const std::string name : {"x.parquet", "x.csv.gz", "x.ods"}) {
        EXPECT_THAT(refusal("features data.csv --out " + name), HasSubstr("CSV or xlsx"));
    }
    // The packed workbook fits under this limit, and its temporary file does not.
    ASSERT_EQ(shell("fraudlens features data.csv --out whole.xlsx"), 0);
    const std::uintmax_t blocks = 2 * std::filesystem::file_size(folder / "whole.xlsx") / 512;
    EXPECT_EQ(
        shell(fmt::format("ulimit -f {} && fraudlens features data.csv --out x.xlsx", blocks)), 2);
    EXPECT_THAT(err, HasSubstr("temporary folder"));
    EXPECT_FALSE(std::filesystem::exists(folder / "x.xlsx"));
}

} // namespace

} // namespace fraudlens::test
