#include "core/io/delimited/cell_splitter.h"
#include "tests/support/text_tables.h"

#include <nlohmann/json.hpp>

namespace fraudlens::test {
namespace {

Texts columnOf(const Texts& cells, const ReadOptions& options = {}) {
    const auto lineOf = [&](int row) { return cells[row] + "\tx"; };
    return cellsOf(tableOf(csvOf("a\tb", static_cast<int>(cells.size()), lineOf), options), 0);
}

TEST(Reading, LayoutsGiveTheCleanTable) {
    const std::string clean = contentOf(tableOf("amount,shop,class\n1.5,a b,0\n20,c,1\n"));
    for (const char* csv : {
             "amount;shop;class\r\n1,5;a b;0\r\n20;c;1",
             "amount|shop|class\r1.5|a b|0\r20|c|1\r",
             "\uFEFF\"amount\"\tshop\tclass\n\"1.5\"\t\"a b\"\t0\n20\tc\t\"1\"\n",
             " amount , shop , class \n 1.5 , \"a b\" , 0 \n 20 , c , 1 \n",
             "\n\namount,shop,class\n\n1.5,a b,0\n  \n,,\n20,c,1\n\"\",\"\",\"\"\n\n",
             "Payments, March 2024\n\namount,shop,class\n1.5,a b,0\n20,c,1\n",
             "\"Payments\" of March\namount,shop,class\n1.5,a b,0\n20,c,1\n",
             "Payments,,\nExported,2024-03-01,\n,,\namount,shop,class\n1.5,a b,0\n20,c,1\n",
             "sep=;\namount;shop;class\n1.5;a b;0\n20;c;1\n",
             "amount,shop,class,\n1.5,a b,0,\n20,c,1,\n",
             "amount,shop,class\n1.5,a b,0,\n20,c,1,\n",
             "amount,shop,class,\n1.5,a b,0\n20,c,1\n",
             "amount,shop,class\n1.5,a b,0\namount,shop,class\n20,c,1\n",
         }) {
        EXPECT_EQ(contentOf(tableOf(csv)), clean) << csv;
    }
}

TEST(Reading, FindsWhetherThereIsAHeader) {
    const Texts none = {"Column 1", "Column 2", "Column 3"};
    EXPECT_EQ(namesOf(tableOf("1,2,3\n4,5,6\n")), none);
    EXPECT_EQ(namesOf(tableOf("1,a,0\n2,b,1\n")), none);
    EXPECT_EQ(namesOf(tableOf("?,a,no\n2,b,yes\n3,a,no\n")), none);
    EXPECT_EQ(namesOf(tableOf("oops,1.5,0\n2,2.5,1\n3,1.5,0\n4,2,1\n")), none);
    EXPECT_EQ(namesOf(tableOf("red,s,no\nblue,m,yes\nred,s,yes\nred,m,no\n")), none);
    EXPECT_THAT(namesOf(tableOf("colour,bad\nred,no\nblue,yes\n")), ElementsAre("colour", "bad"));
    EXPECT_THAT(namesOf(tableOf("0,1,2,y\n.5,7,1,0\n.2,4,9,1\n")), ElementsAre("0", "1", "2", "y"));
    EXPECT_THAT(namesOf(tableOf("shop,2023,2024\na,7,1\nb,4,9\n")),
                ElementsAre("shop", "2023", "2024"));
    EXPECT_EQ(contentOf(tableOf("Title,,\n1,a,0\n")), contentOf(tableOf("1,a,0\n")));
    EXPECT_THAT(namesOf(tableOf(",a,b\nr1,soon,x\nr2,1,y\nr3,2,z\n")),
                ElementsAre("Column 1", "a", "b"));
    EXPECT_THAT(namesOf(tableOf("5,9\n1,2\n", {.header = true})), ElementsAre("5", "9"));
    EXPECT_EQ(tableOf("a,b\nc,d\n", {.header = false}).rowCount, 2U);
}

TEST(Reading, EmptyAndRepeatedNamesBecomeDistinct) {
    EXPECT_THAT(namesOf(tableOf(",a,a,a (2),<b>x</b>\n1,2,3,4,5\n")),
                ElementsAre("Column 1", "a", "a (3)", "a (2)", "<b>x</b>"));
}

TEST(Reading, TheBareUlbLayoutGetsItsNames) {
    const auto lineOf = [](int row) {
        return fmt::format("{},{},9.99,\"{}\"", row, fmt::join(std::vector(28, row - 1.5), ","),
                           row % 2);
    };
    const Dataset data = readDataset(csvOf("", 4, lineOf));
    EXPECT_EQ(data.labelColumn, "Class");
    ASSERT_EQ(data.table->columns.size(), 31U);
    EXPECT_EQ(data.table->columns[28].name, "V28");
    EXPECT_EQ(featuresOf(data).front(), "Time");
}

TEST(Reading, SpellingsOfNumbers) {
    EXPECT_THAT(columnOf({"$1,234.50", "(12.5)", "7-", "−3", "+4", "1e3", "USD 5", "-€6", "1'000",
                          "1,23,456", "8%", ".5"}),
                ElementsAre("1234.5", "-12.5", "-7", "-3", "4", "1000", "5", "-6", "1000", "123456",
                            "8", "0.5"));
    EXPECT_THAT(columnOf({"1.234,5 €", "1\u00A0234,5", "2.500", "1,5E+3"}),
                ElementsAre("1234.5", "1234.5", "2500", "1500"));
    EXPECT_THAT(cellsOf(tableOf("amount;class\n0,125;0\n2,500;1\n7,5;0\n"), 0),
                ElementsAre("0.125", "2.5", "7.5"));
    EXPECT_THAT(cellsOf(tableOf("0,125;0\n2,500;1\n7,5;0\n"), 0),
                ElementsAre("0.125", "2.5", "7.5"));
    EXPECT_THAT(columnOf({"1.0000000000000002", "1.0000000000000004"}),
                ElementsAre("1.0000000000000002", "1.0000000000000004"));
}

TEST(Reading, SpellingsOfMissingAndTruthValues) {
    const Table table = tableOf("a,b,c\n1,none,TRUE\nNA,?,false\n-,x,true\ninf,NULL,False\n"
                                "None,,true\nnan,x,false\n");
    EXPECT_THAT(cellsOf(table, 0), ElementsAre("1", "", "", "", "", ""));
    EXPECT_EQ(table.columns[0].strayCount, 0U);
    EXPECT_THAT(cellsOf(table, 1), ElementsAre("none", "", "x", "", "", "x"));
    EXPECT_THAT(table.columns[2].levels, ElementsAre("true", "false"));
}

TEST(Reading, SpellingsOfDates) {
    for (const char* cell :
         {"2024-01-31 13:05:00", "2024-01-31T13:05:00.000Z", "2024/1/31 13:05", "31/01/2024 13:05",
          "1/31/24 1:05 PM", "31.01.2024 13:05", "31-Jan-2024 13:05", "January 31st, 2024 1:05pm",
          "Wed, 31 Jan 2024 13:05:00 GMT", "2024-01-31T18:35:00+05:30", "2024-01-31 08:05:00 -0500",
          "20240131T130500", "31JAN2024:13:05:00"}) {
        const Table table = tableOf(fmt::format("when;other\n{};1\n", cell));
        EXPECT_EQ(dateTimeText(table.columns[0].numbers.toVector().at(0)), "2024-01-31 13:05:00")
            << cell;
    }
    EXPECT_THAT(columnOf({"2024-01-31 08:05:00 -0500"}), ElementsAre("2024-01-31 08:05:00-05:00"));
    EXPECT_THAT(columnOf({"12:05 AM", "23:59:59"}), ElementsAre("00:05:00", "23:59:59"));
    EXPECT_EQ(contentOf(tableOf("tx_date,code\n20240131,20240131\n")),
              "tx_date datetime: 2024-01-31\ncode number: 20240131\n");
    EXPECT_THAT(columnOf({"03.04.2024"}), ElementsAre("2024-04-03"));
    EXPECT_THAT(
        columnOf({"20240131", "45322", "1706659200"}, {.kinds = {{"a", ColumnKind::DateTime}}}),
        testing::Each("2024-01-31"));
    for (const char* cell : {"2023-02-29", "1.2.10", "250/500", "2024-01-31 25:00", "may"}) {
        EXPECT_EQ(tableOf(fmt::format("a,b\n{},1\n", cell)).columns[0].kind, ColumnKind::Category);
    }
}

TEST(Reading, AnAmbiguousFileAsksAndEachChoiceSettlesIt) {
    struct Case {
        const char* csv;
        const char* option;
        Texts answers;
    };
    for (const Case& one :
         {Case{"a,b\n03/04/2024,1\n", "--date-order", {"2024-04-03", "2024-03-04"}},
          Case{"a,b\n\"1,234\",1\n", "--decimal", {"1234", "1.234"}},
          Case{"a;b\n1.234;1\n", "--decimal", {"1.234", "1234"}}}) {
        try {
            static_cast<void>(tableOf(one.csv));
            ADD_FAILURE() << one.csv;
        } catch (const AmbiguousFile& error) {
            EXPECT_THAT(error.what(), AllOf(HasSubstr("t.csv, line 2"), HasSubstr(one.option)));
            EXPECT_EQ(error.ambiguity().preview.size(), 2U);
            Texts answers;
            for (const auto& choice : error.ambiguity().choices) {
                answers.push_back(tableOf(one.csv, choice.options).columns[0].text(0));
            }
            EXPECT_EQ(answers, one.answers);
        }
    }
    EXPECT_THAT(cellsOf(tableOf("a,b\n1.234,1\n"), 0), ElementsAre("1.234"));
    EXPECT_THAT(cellsOf(tableOf("a,b\n\"1,234\",0.5\n"), 0), ElementsAre("1234"));
}

Table withLateRow(const std::string& usual, const std::string& late, int rows = 30'000) {
    return tableOf(
        csvOf("a;b", rows + 1, [&](int row) { return (row < rows ? usual : late) + ";x"; }));
}

TEST(Reading, TheLastRowCanSettleAConvention) {
    EXPECT_EQ(withLateRow("2,500", "7,5").columns[0].text(0), "2.5");
    EXPECT_EQ(withLateRow("2,500", "7.5").columns[0].text(0), "2500");
    EXPECT_EQ(withLateRow("03/04/2024", "04/13/2024").columns[0].text(0), "2024-03-04");
    EXPECT_EQ(withLateRow("", "2024-04-13").columns[0].kind, ColumnKind::DateTime);
    EXPECT_EQ(withLateRow("", "word").columns[0].kind, ColumnKind::Category);
}

TEST(Reading, AnExponentAfterManyIntegersIsANumber) {
    const Table table = tableOf(csvOf("time,b", 200'002, [](int row) {
        return std::string(row < 200'000 ? "99999" : row == 200'000 ? "1e+05" : "100001") + ",1";
    }));
    EXPECT_EQ(table.columns[0].missing, 0U);
    EXPECT_EQ(table.columns[0].numbers.toVector().at(200'000), 100'000);
}

TEST(Reading, AKindComesFromAllRows) {
    const Table table = tableOf(csvOf("early,late", 20'000, [](int row) {
        return row < 300 ? fmt::format("w{},{}", row, row) : fmt::format("{},w{}", row, row % 9);
    }));
    EXPECT_EQ(table.columns[0].kind, ColumnKind::Number);
    EXPECT_EQ(table.columns[0].strayCount, 300U);
    EXPECT_EQ(table.columns[1].kind, ColumnKind::Category);
    EXPECT_EQ(table.columns[1].text(7), "7");
}

TEST(Reading, StrayWordsAreReportedWithTheirLines) {
    const std::string csv = csvOf("Title\n\namount,note", 50'000, [](int row) {
        return row == 40'000 ? "pending,x"
               : row == 5    ? "1,\"two\nlines\""
                             : fmt::format("{}.5,x", row);
    });
    const auto findings = listFindings(readDataset(csv));
    const auto stray = std::ranges::find(findings, FindingKind::StrayWords, &Finding::kind);
    ASSERT_NE(stray, findings.end());
    EXPECT_THAT(stray->message, HasSubstr("\"pending\" on line 40005"));
    EXPECT_EQ(tableOf(csv, *stray->undo->readOptions).columns[0].text(40'000), "pending");
}

TEST(Reading, NumbersAmongManyWordsAreNeverACategoryInSilence) {
    const auto lineOf = [](int row) {
        return fmt::format("{},{}", row % 4 == 0 ? "3+" : std::to_string(row % 3),
                           row % 3 == 0 ? "unknown" : fmt::format("{}.5", row));
    };
    const Dataset data = readDataset(csvOf("children,income", 100, lineOf));
    EXPECT_THAT(flagged(data, "mixed"), ElementsAre("children"));
    EXPECT_THAT(flagged(data, "stray-words"), ElementsAre("income"));
}

TEST(Reading, LongDigitStringsKeepEveryDigit) {
    const Texts cards = {"4992346398065154184", "4992346398065154185", "0012345678901", "60416207"};
    EXPECT_EQ(columnOf(cards), cards);
    const Texts asFloats = {"60416207.0", "60416208.0", cards[1] + ".0"};
    EXPECT_EQ(columnOf(asFloats), asFloats);
    EXPECT_THAT(columnOf({"0.5", "10000000000000000"}), ElementsAre("0.5", "10000000000000000"));
    EXPECT_EQ(withLateRow("60416207", cards[1]).columns[0].text(30'000), cards[1]);
}

TEST(Reading, Encodings) {
    const std::u16string text = u"shop,é\nCafé 😀,5 €\n";
    std::string little;
    std::string big;
    for (const char16_t unit : text) {
        little += {static_cast<char>(unit), static_cast<char>(unit >> 8U)};
        big += {static_cast<char>(unit >> 8U), static_cast<char>(unit)};
    }
    for (const std::string& bytes : {"\xFF\xFE" + little, "\xFE\xFF" + big, little,
                                     std::string("shop,e\u0301\nCafe\u0301 😀,5 €\n")}) {
        EXPECT_EQ(contentOf(tableOf(bytes)), "shop category: Café 😀\né number: 5\n");
    }
    EXPECT_EQ(withLateRow("Bar", "Caf\xE9 \x80").columns[0].text(30'000), "Café €");
    EXPECT_EQ(tableOf("a,b\n\xE4\xE0,1\n", {.encoding = "windows-1251"}).columns[0].text(0), "да");
    EXPECT_THAT(inputErrorOf([] { return tableOf("a\n1\n", {.encoding = "runes"}); }),
                HasSubstr("not a known encoding"));
}

TEST(Reading, TheResolvedOptionsReadTheSameTable) {
    const char* csv = "a;b\n1,5;13/01/2024\n";
    const Table table = tableOf(csv);
    EXPECT_EQ(table.resolved,
              (ReadOptions{';', true, DecimalMark::Comma, DateOrder::DayFirst, "UTF-8"}));
    EXPECT_EQ(contentOf(tableOf(csv, table.resolved)), contentOf(table));
    EXPECT_EQ(tableOf(csv, {.header = false}).fingerprint, table.fingerprint);
    EXPECT_NE(tableOf("a;b\n1,6;13/01/2024\n").fingerprint, table.fingerprint);
}

std::vector<Texts> recordsOf(const std::string& text) {
    std::vector<Texts> records;
    std::vector<std::string_view> cells;
    for (reading::CellSplitter splitter(text, ','); !splitter.done();) {
        splitter.record(cells);
        records.emplace_back(cells.begin(), cells.end());
    }
    return records;
}

TEST(Reading, ConformanceFilesSplitAsTheirJsonSays) {
    SKIP_WITHOUT_SHARED();
    int checked = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(sharedPath("data/csv-conformance"))) {
        const std::string stem = entry.path().stem();
        if (entry.path().extension() != ".csv" || stem.starts_with("bad-") ||
            stem == "location_coordinates") {
            continue;
        }
        const auto expected = nlohmann::json::parse(
            readBytes(entry.path().parent_path() / ".." / "json" / (stem + ".json")));
        const std::vector<Texts> records = recordsOf(readBytes(entry.path()));
        nlohmann::json actual = records;
        if (expected.empty() || expected.front().is_object()) {
            actual = nlohmann::json::array();
            for (std::size_t row = 1; row < records.size(); ++row) {
                for (std::size_t column = 0; column < records[row].size(); ++column) {
                    actual[row - 1][records[0].at(column)] = records[row][column];
                }
            }
            if (!expected.empty()) {
                const Table table = readTable(entry.path());
                EXPECT_EQ(namesOf(table), records.front()) << stem;
                EXPECT_EQ(table.rowCount, expected.size()) << stem;
            }
        }
        EXPECT_EQ(actual, expected) << stem;
        ++checked;
    }
    EXPECT_EQ(checked, 29);
}

} // namespace
} // namespace fraudlens::test
