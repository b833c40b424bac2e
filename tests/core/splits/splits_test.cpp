#include "core/base/format.h"
#include "core/base/random.h"
#include "core/splits/split_plan.h"
#include "tests/support/errors.h"
#include "tests/support/planted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

std::string classesCsv(int frauds, int others) {
    std::string csv = "x,fraud\n";
    for (int row = 0; row < frauds + others; ++row) {
        csv += fmt::format("{}.5,{:d}\n", row * 37 % 1009, row < frauds);
    }
    return csv;
}

/// `perDay` rows a day at noon on 50 cards; every `every`-th is a fraud.
std::string datedCsv(int days, int perDay, int every) {
    Random random(3);
    std::string csv = "time,card,x,fraud\n";
    for (int row = 0; row < days * perDay; ++row) {
        const int day = row / perDay;
        const std::uint64_t card = random.below(50);
        csv += fmt::format("{} 12:00:00,c{},{:.5f},{:d}\n", formatDate(86400.0 * (19723 + day)),
                           card, random.normal(), row % every == 0);
    }
    return csv;
}

TEST(Folds, TestEveryRowOncePerRepeatWithEvenClasses) {
    const auto data = datasetOf(classesCsv(43, 500));
    const SplitPlan plan = makePlan(*data, {});
    ASSERT_EQ(plan.splits.size(), 30U);
    std::map<std::pair<Row, Row>, int> tested;
    for (const Split& split : plan.splits) {
        EXPECT_THAT(split.testPositives, testing::AnyOf(4, 5));
        EXPECT_EQ(split.test.size() - split.testPositives, 50U);
        EXPECT_EQ(split.train().size() + split.test.size(), 543U);
        for (const Row row : split.test) {
            EXPECT_EQ((++tested[{split.repeat, row}]), 1);
        }
    }
    EXPECT_EQ(tested.size(), 3U * 543);
    EXPECT_NE(plan.splits[0].test, plan.splits[10].test);
}

TEST(Folds, MoreThanThePositivesFillAreRefused) {
    EXPECT_THAT(inputErrorOf([] { return makePlan(*datasetOf(classesCsv(2, 50)), foldsOf(5)); }),
                HasSubstr("The most folds possible is 2"));
}

TEST(Folds, CopiesShareAFoldUnlessThePublishedProtocolIsChosen) {
    const auto data =
        datasetOf("x,fraud\n1.5,1\n1.5,1\n2.5,1\n2.5,1\n3.5,0\n3.5,0\n4.5,0\n4.5,0\n");
    const auto splitPairs = [&](bool splitCopies) {
        Validation validation = foldsOf(2, 20);
        validation.splitCopies = splitCopies;
        int count = 0;
        for (const Split& split : makePlan(*data, validation).splits) {
            for (const Row row : split.test) {
                count += std::ranges::binary_search(split.test, row ^ 1U) ? 0 : 1;
            }
        }
        return count;
    };
    EXPECT_EQ(splitPairs(false), 0);
    EXPECT_GT(splitPairs(true), 0);
}

TEST(Folds, ACommonPatternIsDealtOutAsUsual) {
    std::string csv = classesCsv(10, 0);
    for (int row = 0; row < 40; ++row) {
        csv += "0.25,0\n";
    }
    for (const Split& split : makePlan(*datasetOf(csv), foldsOf(5)).splits) {
        EXPECT_EQ(split.test.size(), 10U);
    }
}

TEST(Folds, NoGroupIsBothTrainedOnAndTested) {
    const auto data = datasetOf(datedCsv(10, 100, 10), {.group = "card"});
    for (const Split& split : makePlan(*data, foldsOf(5, 2)).splits) {
        std::set<std::uint32_t> tested;
        for (const Row row : split.test) {
            tested.insert(data->groups[row]);
        }
        EXPECT_TRUE(std::ranges::none_of(
            split.train(), [&](Row row) { return tested.contains(data->groups[row]); }));
    }
}

TEST(Folds, EqualRowsOnDifferentCardsDoNotChainThem) {
    std::string csv = "card,x,fraud\n";
    for (int row = 0; row < 400; ++row) {
        csv += fmt::format("c{},{}.5,{:d}\n", (row + 1) / 2, row / 2 * 37 % 409, row / 2 % 5 == 0);
    }
    for (const Split& split : makePlan(*datasetOf(csv, {.group = "card"}), foldsOf(4)).splits) {
        EXPECT_NEAR(split.test.size(), 100, 4);
    }
}

TEST(Folds, ByDefaultAreAsManyAsASmallFileFills) {
    EXPECT_EQ(makePlan(*datasetOf(classesCsv(4, 50)), {}).validation.folds, 4);
}

TEST(HoldOut, TestsAQuarterAndChoosesOnTrainingRowsAlone) {
    const auto data = datasetOf(classesCsv(40, 400));
    const SplitPlan plan = makePlan(*data, {.protocol = Protocol::HoldOut});
    ASSERT_EQ(plan.reportedCount, 1U);
    EXPECT_EQ(plan.splits[0].test.size(), 110U);
    EXPECT_EQ(plan.splits[0].testPositives, 10U);
    ASSERT_GT(plan.splits.size(), 2U);
    for (const Split& inner : std::span(plan.splits).subspan(1)) {
        EXPECT_EQ(*inner.pool, plan.splits[0].train());
    }
}

TEST(ByTime, WindowsRollOnAndLeaveTheirGap) {
    const auto data = datasetOf(datedCsv(36, 50, 10));
    const SplitPlan plan =
        makePlan(*data, {.protocol = Protocol::ByTime, .days = WindowDays{7, 7, 7}});
    ASSERT_EQ(plan.reportedCount, 3U);
    for (const Split& split : plan.reported()) {
        EXPECT_EQ(split.train().front(), split.fold * 350);
        EXPECT_EQ(split.trainRows, 350U);
        EXPECT_EQ(split.test.front(), 700 + split.fold * 350);
        EXPECT_EQ(split.test.size(), 350U);
    }
    std::set<std::uint32_t> withInner;
    for (const Split& inner : std::span(plan.splits).subspan(3)) {
        withInner.insert(inner.fold);
    }
    EXPECT_THAT(withInner, testing::ElementsAre(0, 1)) << "no test row ended a gap before these";
}

TEST(ByTime, RefusesWhatItCannotFill) {
    const Validation byTime{.protocol = Protocol::ByTime, .days = WindowDays{7, 7, 7}};
    EXPECT_THAT(inputErrorOf([&] { return makePlan(*datasetOf(datedCsv(28, 10, 210)), byTime); }),
                HasSubstr("test window from 2024-01-15 until 2024-01-22 holds no frauds"));
    EXPECT_THAT(inputErrorOf([&] { return makePlan(*datasetOf(datedCsv(9, 10, 5)), byTime); }),
                HasSubstr("no test window"));
    EXPECT_THAT(inputErrorOf([&] { return makePlan(*datasetOf(classesCsv(9, 90)), byTime); }),
                HasSubstr("needs a time column"));
}

} // namespace
} // namespace fraudlens::test
