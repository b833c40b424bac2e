#include "core/base/random.h"
#include "core/table/row_filter.h"
#include "tests/support/text_tables.h"

#include <array>

namespace fraudlens::test {
namespace {

class Expressions : public testing::Test {
protected:
    /// The rows that pass, as "02".
    std::string rowsWhere(std::string_view condition) {
        const RowTest passes = parseFilter({table}, condition);
        std::string rows;
        for (Row row = 0; row < table.rowCount; ++row) {
            rows += passes(row) ? std::to_string(row) : "";
        }
        return rows;
    }

    std::string faultIn(std::string_view condition) {
        return inputErrorOf([&] { return rowsWhere(condition); });
    }

    Table table = tableOf(
        "amount,credit limit,billing,shipping,method,card,email,Created (UTC),opened,shop,day\n"
        "50,100,US,us,card,411111,a1@Gmail.com,2024-03-04 23:30:00-05:00,2024-03-01,Hills-Boyer,1\n"
        "80,0,US,DE,cash,550000,bé@mail.de,2024-03-09 08:00:00-05:00,2023-03-09,Made in China,2\n"
        "-20,,FR,,card,411199,,2024-04-01 12:00:00-05:00,,fish and chips,3\n");
};

TEST_F(Expressions, CompareColumnsUnlessTheLeftOneHoldsThatText) {
    EXPECT_EQ(rowsWhere("billing != shipping"), "1");
    EXPECT_EQ(rowsWhere("billing = shipping"), "0");
    EXPECT_EQ(rowsWhere("billing = \"shipping\""), "");
    EXPECT_EQ(rowsWhere("method = card"), "02");
    EXPECT_EQ(rowsWhere("amount < `credit limit`"), "0");
    EXPECT_EQ(rowsWhere("amount > credit limit"), "1");
    EXPECT_EQ(rowsWhere("shop = Hills-Boyer or shop = made in china"), "01");
    EXPECT_EQ(rowsWhere("Made in China"), "1");
}

TEST_F(Expressions, ArithmeticGivesMissingForMissingAndForDivisionByZero) {
    EXPECT_EQ(rowsWhere("amount / credit limit = 0.5"), "0");
    EXPECT_EQ(rowsWhere("amount / credit limit is null"), "12");
    EXPECT_EQ(rowsWhere("amount - 10 - 2 * 5 = 30"), "0");
    EXPECT_EQ(rowsWhere("(amount + 20) * 2 > (-amount)"), "01");
    EXPECT_EQ(rowsWhere("abs(amount) = 20 and log(amount) is null"), "2");
    EXPECT_EQ(rowsWhere("distance(0, 0, 0, amount) between 5559 and 5560"), "0");
}

TEST_F(Expressions, ListsRangesAndPatternsAreFalseForMissing) {
    EXPECT_EQ(rowsWhere("shipping in (de, 'US')"), "01");
    EXPECT_EQ(rowsWhere("shipping not in (de)"), "0");
    EXPECT_EQ(rowsWhere("shipping is not null"), "01");
    EXPECT_EQ(rowsWhere("amount between 50 and 80 and method = card"), "0");
    EXPECT_EQ(rowsWhere("credit limit NOT BETWEEN 1 AND 100"), "1");
    EXPECT_EQ(rowsWhere("opened between 2024-01-01 and 2024-03-01"), "0");
    EXPECT_EQ(rowsWhere("email like 'b_@%.de'"), "1");
    EXPECT_EQ(rowsWhere("email not like %.de"), "0");
}

TEST_F(Expressions, TakeTextsAndTimesApart) {
    EXPECT_EQ(rowsWhere("left(card, 4) = 4111"), "02");
    EXPECT_EQ(rowsWhere("right(left(email, 2), 1) = é"), "1");
    EXPECT_EQ(rowsWhere("domain(email) = gmail.com and digits(email) = 1"), "0");
    EXPECT_EQ(rowsWhere("length(email) = 10"), "1");
    EXPECT_EQ(rowsWhere("hour(Created (UTC)) = 23 and weekday(Created (UTC)) = 0"), "0");
    EXPECT_EQ(rowsWhere("day(Created (UTC)) = day - 2 and month(Created (UTC)) = 4"), "2");
    EXPECT_EQ(rowsWhere("days(opened, Created (UTC)) > 365 and year(opened) = 2023"), "1");
}

TEST_F(Expressions, AFaultIsNamedWithItsPlace) {
    EXPECT_THAT(faultIn("amount > 1 and amuont / 2 > 1"),
                AllOf(HasSubstr("character 16"), HasSubstr("amuont")));
    EXPECT_THAT(faultIn("devise is null"), HasSubstr("no column \"devise\""));
    EXPECT_THAT(faultIn("left(card) = 4"), HasSubstr("left(text, count)"));
    EXPECT_THAT(faultIn("amount between 1"), HasSubstr("both ends"));
    EXPECT_THAT(faultIn("opened > amount"), HasSubstr("only with a time"));
    EXPECT_THAT(faultIn(std::string(200, '-') + "amount > 1"), HasSubstr("too deeply"));
    const FilterScope barring{.table = table, .barred = {{"opened", "is barred."}}};
    EXPECT_THAT(inputErrorOf([&] { return parseFilter(barring, "amount > year(opened)"); }),
                HasSubstr("is barred"));
}

TEST_F(Expressions, AnyTextIsReadOrRefusedWithAPlaceInIt) {
    constexpr std::array pieces{"amount", "email",      "opened", "credit limit",
                                "card",   " ",          " ",      "(",
                                ")",      ",",          "'",      "\"",
                                "`",      "+",          "-",      "/",
                                "=",      "!=",         "<",      " and ",
                                " or ",   "not ",       " in ",   " is ",
                                "null",   " between ",  " like ", "%",
                                "left(",  "days(",      "hour(",  "1",
                                "1e99",   "2024-03-01", "é"};
    Random random(1);
    int read = 0;
    for (int turn = 0; turn < 30'000; ++turn) {
        std::string text;
        for (std::uint64_t count = random.below(9); count > 0; --count) {
            text += pieces.at(random.below(pieces.size()));
        }
        try {
            rowsWhere(text);
            ++read;
        } catch (const FilterError& error) {
            ASSERT_LE(error.start + error.length, text.size()) << text;
        }
    }
    EXPECT_GT(read, 1000);
}

} // namespace
} // namespace fraudlens::test
