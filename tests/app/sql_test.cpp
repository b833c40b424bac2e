#include "core/base/format.h"
#include "core/base/random.h"
#include "core/io/read_table.h"
#include "tests/app/exported_sql.h"
#include "tests/support/planted.h"

#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

TEST_P(ExportedSql, ScoresAsTheModelDoesWithGapsAndAwkwardText) {
    std::string csv = "id,amount,\"the \"\"age\"\"\",select,is_fraud\n";
    const std::array<std::string_view, 6> kinds{"web", "Web ", "it's", "a\\b", "", "till"};
    for (std::size_t row = 0; row < 900; ++row) {
        const std::size_t age = row * 37 % 71;
        const bool fraud = (row % 6 < 2 && age < 20) || row % 53 == 0;
        csv += fmt::format("{},{}.5,{},{},{:d}\n", row + 1, row * 17 % 301,
                           row % 11 == 0 ? "" : std::to_string(age), kinds.at(row % 6), fraud);
    }
    folder.write("a.csv", csv);
    std::vector<std::string> trainings;
    for (const char* model :
         {"rules", "logistic", "svm", "handmade", "handmade-flat", "handmade-weighted", "cart",
          "bagging:trees=5", "forest:trees=5", "extra-trees:trees=5", "xgboost:trees=10",
          "boosting:trees=10", "logistic:by=amount", "auto:exportable=1"}) {
        trainings.push_back(fmt::format("--folds 2 --repeats 1 --model {}", model));
    }
    expectAlike("a.csv", R"(id int, amount float8, "the ""age""" int, "select" text, is_fraud int)",
                "id", trainings);
}

TEST_P(ExportedSql, TellsACentApartInAMillion) {
    std::string csv = "id,amount,is_fraud\n";
    for (int row = 0; row < 200; ++row) {
        csv +=
            fmt::format("{},1000000.0{},{:d}\n", row + 1, row % 5 == 0 ? 2 : row % 2, row % 5 == 0);
    }
    folder.write("a.csv", csv);
    expectAlike("a.csv", "id int, amount numeric(12, 2), is_fraud int", "id",
                {"--model cart --at 0.5", "--model boosting:trees=10 --at 0.5",
                 "--model xgboost:trees=10 --at 0.5"});
}

TEST_P(ExportedSql, WorksOutFoundFeatures) {
    folder.write("a.csv", hiddenPatternsCsv(2000));
    expectAlike("a.csv",
                "id int, product text, units float8, price float8, billed float8, paid float8, "
                "role text, floor int, fraud int",
                "id", {"--model boosting:trees=30:find=1 --folds 2 --repeats 1 --at 0.3"});
    ASSERT_EQ(shell("fraudlens export m0.flmodel --sql duckdb --table payments --out -"), 0);
    EXPECT_THAT(out, testing::AllOf(HasSubstr("' & '"), HasSubstr("NULLIF(")));
}

TEST_P(ExportedSql, BuildsTheHistoryFeatures) {
    ASSERT_EQ(shell("fraudlens simulate --rows 8000 --out log.csv"), 0);
    expectAlike("log.csv",
                "transaction_id int, time timestamp, card text, merchant text, category text, "
                "channel text, device text, amount float8, is_fraud int",
                "transaction_id", {"--model logistic", "--model boosting:trees=30"});
}

TEST_P(ExportedSql, FollowsAPartyOnEitherSide) {
    std::string csv = "id,time,payer,payee,amount,is_fraud\n";
    Random random(1);
    for (int row = 0; row < 1500; ++row) {
        const std::array<std::uint64_t, 3> drawn{random.below(40), random.below(40),
                                                 random.below(90)};
        csv += fmt::format("{},{},{},P{},{}.5,{:d}\n", row, dateTimeText(1.7e9 + 3600.0 * row),
                           row % 50 == 0 ? "" : fmt::format("P{}", drawn[0]), drawn[1], drawn[2],
                           drawn[1] < 4 && row % 3 != 0);
    }
    folder.write("log.csv", csv);
    expectAlike(
        "log.csv", "id int, time timestamp, payer text, payee text, amount float8, is_fraud int",
        "id",
        {"--model logistic --features payer_count_7d,payer_either_count_7d,payee_either_mean_7d,"
         "payee_either_risk_30d,payer_either_run_30d,payer_payee_count_7d"});
}

TEST_P(ExportedSql, ReadsEachRowsOwnTimeZone) {
    ASSERT_EQ(shell(R"(fraudlens simulate --rows 4000 --out - |
awk -F, -v OFS=, 'NR > 1 {$2 = $2 (NR % 3 ? "+05:30" : "-08:00")} 1' >log.csv)"),
              0);
    expectAlike("log.csv",
                "transaction_id int, time text, card text, merchant text, category text, "
                "channel text, device text, amount float8, is_fraud int",
                "transaction_id", {"--model logistic"});
}

TEST_P(ExportedSql, ReadsAZoneColumnCentsRefundsAndAddressesInAnyCase) {
    ASSERT_EQ(shell(R"(fraudlens simulate --rows 4000 --out - | awk -F, -v OFS=, '
NR == 1 {print "id,time,timezone,email,amount_cents,is_fraud"; next}
{print $1, $2, (NR % 3 ? "PST" : "PDT"), (NR % 2 ? "Buyer" : "buyer") $3 "@example.com",
       (NR % 25 ? 1 : -1) * int(100 * $8), $9}' >log.csv)"),
              0);
    expectAlike("log.csv",
                "id int, time timestamp, timezone text, email text, amount_cents int, is_fraud int",
                "id",
                {"--model logistic --at 0.5 --features amount_cents,email_count_1d,email_mean_7d,"
                 "email_ratio_30d,email_hours_since_last_30d"});
}

TEST_P(ExportedSql, KeepsTheFilesClockInAColumnThatForgetsItsZone) {
    for (const std::string zone : {"+05:30", "Z"}) {
        ASSERT_EQ(shell("fraudlens simulate --rows 4000 --out - | awk -F, -v OFS=, -v zone=" +
                        zone + " 'NR > 1 {$2 = $2 zone} 1' >log.csv"),
                  0);
        expectAlike("log.csv",
                    "transaction_id int, time timestamptz, card text, merchant text, category "
                    "text, channel text, device text, amount float8, is_fraud int",
                    "transaction_id", {"--model logistic"}, "SET TimeZone = 'America/New_York';\n");
    }
}

TEST_P(ExportedSql, CountsEachLabelFromItsOwnTimeAndFollowsLongRuns) {
    std::string csv = "id,time,card,amount,is_fraud,reported_at\n";
    const auto clock = [](int minutes) {
        return fmt::format("{} {:02}:{:02}:00",
                           formatDate(1.7e9 + (minutes - minutes % 1440) * 60.0), minutes / 60 % 24,
                           minutes % 60);
    };
    Random random(1);
    for (int row = 0; row < 6000; ++row) {
        const int card = row % 4 == 0 ? 0 : 1 + static_cast<int>(random.below(150));
        const bool fraud = card == 0 ? row / 1000 % 3 != 0 : (card + row / 1500) % 20 == 0;
        const int reported = row * 30 + 1440 * static_cast<int>(random.below(card == 0 ? 7 : 12));
        csv += fmt::format("{},{},C{},{}.{},{:d},{}\n", row, clock(row * 30), card,
                           random.below(90), random.below(10), fraud, fraud ? clock(reported) : "");
    }
    folder.write("log.csv", csv);
    expectAlike(
        "log.csv",
        "id int, time timestamp, card text, amount float8, is_fraud int, reported_at timestamp",
        "id",
        {"--model logistic --label-time reported_at --entity card --features "
         "card_run_30d,card_run_days_30d,card_risk_7d,card_days_since_positive_30d,"
         "card_reported_7d,card_days_since_reported_30d",
         "--model extra-trees:trees=5 --label-time reported_at --entity card --features "
         "card_mean_1d,card_trend_30d,card_ratio_7d,card_risk_1d"});
}

TEST_P(ExportedSql, WorksOutNewColumnsWithEveryFunctionAndCondition) {
    ASSERT_EQ(shell(R"(fraudlens simulate --rows 3000 --out - | awk -F, -v OFS=, '
NR == 1 {print "id,time,card,category,amount,cap,pan,email,opened,is_fraud"; next}
{print $1, $2, $3, $5, $8, (NR % 7 ? NR % 5 * 40 : ""), 4000000000000 + NR % 4 * 1e11 + NR % 97 ".0",
       (NR % 9 ? "U!" NR % 13 (NR % 4 ? "@Mail.de" : "@b.fr") : NR % 2 ? "nobody" : ""),
       (NR % 11 ? 2015 + NR % 6 "-0" 1 + NR % 9 "-1" NR % 10 : ""), $9}' OFMT=%.0f CONVFMT=%.0f >log.csv)"),
              0);
    const std::vector<std::string> formulas{
        "amount / cap - 2 * -cap",
        "log(cap - 50) + abs(floor(amount - 20))",
        "distance(cap / 4, 10, 20, cap)",
        "days(opened, time) / 100 + years(opened, time)",
        "hour(time) + weekday(time) + day(opened) + month(opened) + year(opened) + hour(id * 100)",
        "left(pan, 3)",
        "domain(email)",
        "length(email) + digits(email) + number(right(pan, 2))",
        "left(category, 2)",
        "length(c6) + c0",
        "amount / card_mean_7d",
        "capitals(category) + capitals(left(email, 1))",
        "join(cap, domain(email))",
        R"(lookup(join(hour(time), c6), "12 & MAIL.DE", -1.5, "13 & ", 2, "14 & b.fr", 3))",
        "email like u!1_@% or not cap between 40 and 80",
        R"(c6 in (MAIL.de, "it""s") and cap not in (0, 40) or email is null)",
        "opened <= 2017-03-12 and time != opened or c8 > left(email, 1)",
        R"(c6 != exact("b.fr") and opened is not null)"};
    std::string options = "--model logistic --at 0.1 --entity card --features amount";
    for (std::size_t place = 0; place < formulas.size(); ++place) {
        options += fmt::format(" --column 'c{0} = {1}' --features c{0}", place, formulas[place]);
    }
    expectAlike("log.csv",
                "id int, time timestamp, card text, category text, amount float8, cap int, "
                "pan float8, email text, opened date, is_fraud int",
                "id", {options});
}

INSTANTIATE_TEST_SUITE_P(On, ExportedSql, testing::Values("duckdb", "postgresql"),
                         [](const auto& test) { return test.param; });

TEST_F(CommandLine, AModelThatIsNoFormulaIsRefusedWithTheNearestThatIs) {
    ASSERT_EQ(shell("fraudlens train data.csv --model knn --out m.flmodel"), 0);
    EXPECT_THAT(refusal("export m.flmodel --sql duckdb --table t --out -"),
                HasSubstr("The nearest that can is boosting"));
}

} // namespace
} // namespace fraudlens::test
