#include "tests/app/exported_sql.h"
#include "tests/support/logs.h"
#include "tests/support/respelled_log.h"

namespace fraudlens::test {
namespace {

TEST_P(ExportedSql, AgreesOnALogInAnySpelling) {
    std::vector<Trial> trials;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        const auto [csv, positive] = respelledLog(seed);
        const std::string file = fmt::format("log{}.csv", seed);
        folder.write(file, csv);
        trials.push_back(
            {file, "", "line",
             fmt::format("--model logistic --label status --positive {} --time time --amount "
                         "amount --id order_id --entity card --at 0.2 --block-at 0.5 "
                         "--column 'big = amount > 2 * card_mean_30d' --features "
                         "time,shop,member,amount,big,card_count_1d,card_mean_7d,card_risk_30d "
                         "--allow-if 'amount < 40' --block-if 'shop = x1 and amount > 300' "
                         "--review-if 'card_count_1d > 1'",
                         positive)});
    }
    expectAlike(trials);
}

TEST_P(ExportedSql, ReadsTypedTimesUnderAnyDateStyle) {
    folder.write("log.csv", simulatedLog({.days = 42, .perDay = 30}));
    expectAlike(
        "log.csv",
        "time timestamp, card text, shop text, signal float8, amount numeric, fraud boolean",
        "time", {"--model logistic --features time,signal,card_count_7d,card_risk_7d"},
        onDuckDb() ? "" : "SET DateStyle = German;\n");
}

TEST_P(ExportedSql, KnowsCodesThatTheEngineHasTypedAsNumbers) {
    std::string csv = "id,branch,merchant_id,amount,is_fraud\n";
    for (int row = 0; row < 400; ++row) {
        csv += fmt::format("{},00{}.50,4100000{}.0,{},{:d}\n", row, row % 4, row % 7, row * 17 % 90,
                           row % 4 == 1 && row % 7 < 3);
    }
    folder.write("a.csv", csv);
    const std::string training =
        "--model logistic --at 0.3 --kind branch=category --features branch,merchant_id";
    expectAlike(std::array{
        Trial{"a.csv", "id int, branch float8, merchant_id float8, amount int, is_fraud int", "id",
              training},
        Trial{"a.csv",
              "id int, branch numeric(9, 3), merchant_id numeric(12, 1), amount int, is_fraud int",
              "id", training}});
}

TEST_P(ExportedSql, CountsAPaymentOnceFromItsFirstStep) {
    std::string csv = "line,payment_id,time,card,amount,status,is_fraud\n";
    for (int payment = 0; payment < 900; ++payment) {
        const int card = payment * 7 % 31;
        const bool fraud = (card + payment / 150) % 8 == 0;
        const auto step = [&](int number, const char* status, double days, bool says) {
            csv += fmt::format("{},P{},{},C{},{}.5,{},{:d}\n", 3 * payment + number, payment,
                               dateTimeText(1.7e9 + 6000.0 * payment + days * 86400), card,
                               payment * 13 % 200, status, says);
        };
        step(0, "authorised", 0, false);
        step(1, "settled", 1, false);
        if (fraud) {
            step(2, "chargeback", 2 + payment % 5, true);
        }
    }
    folder.write("log.csv", csv);
    expectAlike("log.csv",
                "line int, payment_id text, time timestamp, card text, amount float8, status text, "
                "is_fraud int",
                "line",
                {"--model logistic --at 0.3 --entity card --features "
                 "amount,card_count_7d,card_risk_7d,card_reported_7d"});
    EXPECT_TRUE(loadModel(folder / "m0.flmodel").foldsLines);
}

TEST_P(ExportedSql, FollowsRulesWithNoModelAndEachCurrencyApart) {
    ASSERT_EQ(shell(R"(fraudlens simulate --rows 1500 --out - | awk -F, -v OFS=, '
NR == 1 {print "id,time,card,amount,is_fraud"; next} {print $1, $2, $3, (NR % 3 ? "$" $8 : $8 " EUR"), $9}' >log.csv &&
(echo card; sed -n '2,9p' log.csv | cut -d, -f3) >stolen.csv && echo card >nobody.csv)"),
              0);
    expectAlike(
        "log.csv", "", "CAST(id AS INT)",
        {R"(--block-if 'card in file("stolen.csv")' --allow-if 'card in file("nobody.csv")' --review-if 'card_count_1d > 1')",
         "--model logistic --at 0.1 --entity card --features card_mean_30d"});
}

TEST_P(ExportedSql, StopsAtAFilledCellThatItCannotRead) {
    const std::string log = "id,time,card,amount,is_fraud\n";
    std::string rows;
    for (int row = 0; row < 300; ++row) {
        rows +=
            fmt::format("T{},{},C{},{},{:d}\n", row, dateTimeText(1.7e9 + 3600.0 * row), row % 9,
                        row == 7 ? "unknown" : std::to_string(row % 50), row % 50 > 44);
    }
    folder.write("log.csv", log + rows);
    ASSERT_EQ(shell("fraudlens train log.csv --model logistic --at 0.5 --entity card --features "
                    "amount,card_count_1d --out m.flmodel >&2 && "
                    "fraudlens export m.flmodel --table payments --out - --sql " +
                    GetParam()),
              0)
        << err;
    const std::string query = out + ";\n";
    EXPECT_EQ(runScript(loading("log.csv", "") + query), 0) << err;
    for (const auto& [line, message] :
         {std::pair<std::string, std::string>(
              "X,2023-11-20 10:00:00,C1,12 apples,0\n",
              "amount holds a cell that is no number with a decimal point: 12 apples"),
          {"X,03/04/2024 04:39,C1,12,0\n",
           "time holds a cell that is no time as training wrote it: 03/04/2024 04:39"},
          {rows.substr(0, rows.find('\n') + 1), "must hold each payment once"}}) {
        folder.write("bad.csv", fmt::format("{}{}{}", log, rows, line));
        EXPECT_NE(runScript(loading("bad.csv", "") + query), 0);
        EXPECT_THAT(err, testing::HasSubstr(message));
    }
    for (const char* cells :
         {"2023-11-20,C1,--5", "2023-11-20,C1,(5", "2023-11-20,C1,1e999", "2023-11-20 24:30,C1,5",
          "2023-11-20 04:39:65,C1,5", "4 Junk 2024,C1,5"}) {
        folder.write("bad.csv", fmt::format("{}{}X,{},0\n", log, rows, cells));
        // The patterns are the same for both engines, and a server takes long to start.
        EXPECT_TRUE(!onDuckDb() ||
                    runScript(loading("bad.csv",
                                      "id text, time text, card text, amount text, is_fraud int") +
                              query) != 0)
            << cells;
    }
}

std::string wideCsv(int columns) {
    std::string csv = "id,is_fraud";
    for (int column = 0; column < columns; ++column) {
        csv += fmt::format(",v{}", column);
    }
    for (int row = 0; row < 60; ++row) {
        csv += fmt::format("\n{},{:d}", row, row % 4 == 0);
        for (int column = 0; column < columns; ++column) {
            csv += row == column % 60 ? ","
                                      : fmt::format(",{}.5", (row * (column + 3) + column) % 17 +
                                                                 (row % 4 == 0 ? 5 : 0));
        }
    }
    return csv + "\n";
}

TEST_P(ExportedSql, TakesATableOf560Columns) {
    folder.write("wide.csv", wideCsv(560));
    expectAlike("wide.csv", "", "CAST(id AS INT)", {"--model svm --folds 2 --repeats 1 --at 0.5"},
                "");
}

TEST_F(CommandLine, SqlNamesItsModelAndReadsOnlyWhatThatUses) {
    folder.write("wide.csv", wideCsv(1000));
    ASSERT_EQ(shell("fraudlens train wide.csv --model cart --folds 2 --repeats 1 --out m.flmodel "
                    ">&2 && fraudlens export m.flmodel --sql postgresql --table t --out -"),
              0)
        << err;
    EXPECT_THAT(out, testing::StartsWith("-- FraudLens "));
    EXPECT_THAT(
        out.substr(0, out.find("SELECT")),
        testing::AllOf(testing::HasSubstr("wide.csv"), testing::HasSubstr("needs the columns v")));
    EXPECT_LT(out.size(), 30'000U);
    run("train wide.csv --model logistic --folds 2 --repeats 1 --out m.flmodel");
    EXPECT_THAT(refusal("export m.flmodel --sql postgresql --table t --out -"),
                testing::HasSubstr("Train it on fewer features"));
}

} // namespace

} // namespace fraudlens::test
