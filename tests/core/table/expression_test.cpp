#include "core/base/random.h"
#include "core/table/expression_hints.h"
#include "core/table/expression_text.h"
#include "core/table/expression_values.h"
#include "core/table/row_filter.h"
#include "tests/support/text_tables.h"

#include <array>
#include <cmath>
#include <fmt/format.h>
#include <functional>
#include <set>

namespace fraudlens::test {
namespace {

class Expressions : public testing::Test {
protected:
    /// The rows that pass, as "02".
    std::string rowsWhere(std::string_view condition) {
        std::string rows;
        fraudlens::rowsWhere({table}, condition).forEach([&](Row row) {
            rows += std::to_string(row);
        });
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

TEST_F(Expressions, CountCapitalsJoinValuesAndLookThemUp) {
    EXPECT_EQ(rowsWhere("capitals(shop) = 2"), "01");
    EXPECT_EQ(rowsWhere(R"(join(method, credit limit) = "card & 100")"), "0");
    EXPECT_EQ(rowsWhere(R"(join(credit limit, day + 1) = " & 4")"), "2");
    EXPECT_EQ(rowsWhere(R"(lookup(shipping, "de", -1.5, "fr", 2) = -1.5)"), "1");
    EXPECT_EQ(rowsWhere(R"(lookup(shipping, "de", -1.5) is null)"), "02");
    EXPECT_EQ(rowsWhere(R"(amount / lookup(join(method, day), "CARD & 1", 25) = 2)"), "0");
    EXPECT_THAT(faultIn(R"(lookup(shipping, "de") > 1)"), testing::HasSubstr("Write lookup("));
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
    EXPECT_THAT(
        inputErrorOf([&] { return fraudlens::rowsWhere(barring, "amount > year(opened)"); }),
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
        ASSERT_LE(completionAt({table}, text).start, text.size());
        try {
            rowsWhere(text);
            ++read;
            if (!conjunctsOf(text).empty()) {
                ASSERT_EQ(rowsWhere(textOf(parseCondition({table}, text))), rowsWhere(text))
                    << text;
            }
        } catch (const FilterError& error) {
            ASSERT_LE(error.start + error.length, text.size()) << text;
        }
    }
    EXPECT_GT(read, 1000);
}

TEST_F(Expressions, ANumberServesAsSecondsAndAConditionAsAValue) {
    EXPECT_EQ(rowsWhere("hour(amount * 3600) = 2"), "0");
    EXPECT_EQ(rowsWhere("year(amount * 1e300) is null"), "012");
    EXPECT_EQ(rowsWhere("amount BETWEEN 1 AND 90 AND method = cash"), "1");
    EXPECT_THAT(valuesOf({table}, "billing != shipping").numbers, testing::ElementsAre(0, 1, 0));
    const Column bin = valuesOf({table}, "left(card, 4)");
    EXPECT_THAT(bin.levels, testing::ElementsAre("4111", "5500"));
    EXPECT_THAT(bin.codes, testing::ElementsAre(0, 1, 0));
    EXPECT_EQ(valuesOf({table}, "amount / credit limit").missing, 2);
    EXPECT_THAT(inputErrorOf([&] { return valuesOf({table}, "amuont * 2"); }), HasSubstr("amuont"));
}

TEST_F(Expressions, ATreeGivesItsTextAndItsWords) {
    const std::vector<std::array<std::string, 2>> cases{
        {"(amount + 1) / (credit limit * -day) - (2 - day)",
         "(amount + 1) ÷ (credit limit × −day) − (2 − day)"},
        {"left(card, 6)", "the first 6 characters of card"},
        {"days(opened, `Created (UTC)`) >= 2.5",
         "the days from opened to Created (UTC) is at least 2.5"},
        {R"((billing != `shipping` or opened < 2024-01-31) and domain(email) not in ("a", "b"))",
         "(billing is not shipping or opened is before 2024-01-31) and the domain of email is not "
         "a or b"},
        {R"(not shop like "%""%" and email is not null)",
         R"(not (shop is like "%""%") and email is filled)"}};
    for (const auto& [text, words] : cases) {
        const Expression tree = parseValue({table}, text);
        EXPECT_EQ(textOf(tree), text);
        EXPECT_EQ(wordsOf(tree), words);
        EXPECT_TRUE(parseValue({table}, textOf(tree, Quoting::Always)) == tree) << text;
    }
}

TEST_F(Expressions, CompleteNamesFunctionsKeyWordsAndValues) {
    using testing::ElementsAre;
    const auto completed = [&](const std::string& typed) {
        Completion completion = completionAt({.table = table, .barred = {{"opened", ""}}}, typed);
        for (std::string& choice : completion.choices) {
            choice.insert(0, typed, 0, completion.start);
        }
        return completion.choices;
    };
    EXPECT_THAT(completed("amount / credit l"), ElementsAre("amount / credit limit"));
    EXPECT_THAT(completed("amount - lim"), ElementsAre("amount - credit limit"));
    EXPECT_THAT(completed("not dom"), ElementsAre("not domain("));
    EXPECT_THAT(completed("hour(`Cr"), ElementsAre("hour(credit limit", "hour(`Created (UTC)`"));
    EXPECT_THAT(completed("day > 1 and method = "),
                ElementsAre("day > 1 and method = card", "day > 1 and method = cash"));
    EXPECT_THAT(completed("shop not in (x, \"fi"),
                ElementsAre("shop not in (x, \"fish and chips\""));
    EXPECT_THAT(completed("amount bet"), ElementsAre("amount between"));
    EXPECT_THAT(completed("method = cash a"), ElementsAre("method = cash and"));
    for (const char* typed : {"", "amount", "amount > ", "open"}) {
        EXPECT_THAT(completed(typed), testing::IsEmpty()) << typed;
    }
}

TEST_F(Expressions, AValueThatNoRowHoldsIsPointedOut) {
    const auto hint = [&](std::string_view text) {
        return unheldValues({table}, parseCondition({table}, text));
    };
    EXPECT_EQ(hint("billing in (us, DR) or not (card = 7 and amount > 7)"),
              "billing is never \"DR\". card is never 7.");
    EXPECT_EQ(hint("domain(email) != gmial.com"), "domain(email) is never \"gmial.com\".");
    EXPECT_EQ(hint("method = CARD and billing = shipping and opened = 2024-03-01"), "");
}

TEST(ExpressionBlocks, AgreeWithAPlainLoop) {
    constexpr std::size_t rows = 20'037;
    Random random(2);
    std::vector<double> a;
    std::vector<double> b;
    Column kind{.name = "kind", .kind = ColumnKind::Category, .levels = {"x", "y", "z"}};
    for (Row row = 0; row < rows; ++row) {
        for (std::vector<double>* column : {&a, &b}) {
            const auto value = static_cast<double>(random.below(7));
            column->push_back(value == 6 ? std::nan("") : value / 2);
        }
        const auto code = static_cast<std::uint32_t>(random.below(4));
        kind.codes.push_back(code == 3 ? missingCode : code);
    }
    const Table table{.rowCount = rows,
                      .columns = {{.name = "a", .numbers = a},
                                  {.name = "b", .numbers = NumberArray::packed(b)},
                                  kind}};
    using Plain = std::function<bool(double, double, std::uint32_t)>;
    const std::vector<std::pair<std::string, Plain>> cases{
        {"a >= 1 and a < 2", [](double x, double, auto) { return x >= 1 && x < 2; }},
        {"not a > 1", [](double x, double, auto) { return x <= 1 || std::isnan(x); }},
        {"a != 1", [](double x, double, auto) { return x < 1 || x > 1; }},
        {"a <= b or b is null", [](double x, double y, auto) { return x <= y || std::isnan(y); }},
        {"a / b = 2", [](double x, double y, auto) { return x / y == 2; }},
        {"a in (-0, 2.5)", [](double x, double, auto) { return x == 0 || x == 2.5; }},
        {"a not in (0, 2.5)", [](double x, double, auto) { return x > 0 && x < 2.5; }},
        {"kind in (X, z)", [](double, double, auto code) { return code == 0 || code == 2; }},
        {"kind != y", [](double, double, auto code) { return code == 0 || code == 2; }},
        {"", [](double, double, auto) { return true; }}};
    for (const auto& [condition, passes] : cases) {
        RowSet expected(rows);
        for (Row row = 0; row < rows; ++row) {
            if (passes(a[row], b[row], kind.codes[row])) {
                expected.add(row);
            }
        }
        EXPECT_TRUE(rowsWhere({table}, condition) == expected) << condition;
    }
}

TEST(ExpressionQuoting, AnyNameAndValueComeBack) {
    constexpr std::array pieces{"a",         "A",    "b",    "1",     " ",    "\"",   "'",
                                "`",         ",",    "(",    ")",     "=",    "<",    "-",
                                ".",         "é",    "and",  " and ", " or ", "not ", " in ",
                                " between ", "null", "hour", "%"};
    Random random(3);
    const auto someTexts = [&] {
        std::set<std::string> texts;
        while (texts.size() < 3) {
            std::string text;
            for (std::uint64_t count = 1 + random.below(4); count > 0; --count) {
                text += pieces.at(random.below(pieces.size()));
            }
            texts.insert(text);
        }
        return std::vector(texts.begin(), texts.end());
    };
    for (int turn = 0; turn < 3000; ++turn) {
        const std::vector<std::string> names = someTexts();
        const std::vector<std::string> levels = someTexts();
        const Table table{.rowCount = 3,
                          .columns = {{.name = names[0], .numbers = {1, 2, 3}},
                                      {.name = names[1],
                                       .kind = ColumnKind::Category,
                                       .codes = {0, 1, 2},
                                       .levels = levels},
                                      {.name = names[2], .numbers = {0, 0, 0}}}};
        const std::string number = nameInCondition(names[0]);
        const std::string word = nameInCondition(names[1]);
        const std::vector<std::string> parts{
            fmt::format("{} in ({})", word,
                        fmt::join(levelsInCondition(levels, std::array{0U, 1U}), ", ")),
            number + " between 2 and 3",
            fmt::format("{} = {} or abs({}) > 9", word, valueInCondition(levels[1]), number)};
        const std::string all = joinedByAnd(parts);
        ASSERT_EQ(conjunctsOf(all), parts);
        ASSERT_EQ(rowsWhere({table}, parts[0]).rows(), (std::vector<Row>{0, 1})) << parts[0];
        ASSERT_EQ(rowsWhere({table}, all).rows(), std::vector<Row>{1}) << all;
    }
}

TEST(ExpressionQuoting, AddsMarksOnlyWhereTheyAreNeeded) {
    EXPECT_EQ(nameInCondition("credit limit"), "credit limit");
    EXPECT_EQ(nameInCondition("a`b"), "`a``b`");
    EXPECT_EQ(valueInCondition("a@b.de"), "a@b.de");
    EXPECT_EQ(valueInCondition("fish and chips"), "\"fish and chips\"");
    EXPECT_EQ(joinedByAnd(std::vector<std::string>{"state = OR", "", "not a > 1"}),
              "(state = OR) and not a > 1");
    EXPECT_THAT(conjunctsOf("a > 1 and b > 1 or c > 1"), testing::SizeIs(1));
    EXPECT_THAT(conjunctsOf("((a and"), testing::ElementsAre("((a and"));
    EXPECT_THAT(conjunctsOf(" "), testing::IsEmpty());
}

} // namespace
} // namespace fraudlens::test
