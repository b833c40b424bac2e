#include "core/present/figures.h"
#include "core/present/recommendation.h"
#include "core/present/sentences.h"
#include "core/thresholds/common_scale.h"
#include "core/thresholds/workload.h"
#include "tests/support/errors.h"
#include "tests/support/logs.h"
#include "tests/support/planted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <functional>

namespace fraudlens::test {
namespace {

Tuning tuneColumn(const Dataset& data, const Aim& aim) {
    checkAim(data, aim);
    return tune(data, std::make_shared<const TestedRows>(testedScores(data)), aim);
}

TEST(Checked, AThresholdLooksBestOnTheRowsThatChoseIt) {
    const auto data =
        datasetOf("fraud,score,fold\n1,.8,A\n0,.6,A\n1,.4,B\n0,.2,B\n", {.foldColumn = "fold"});
    const Tuning tuning = tuneColumn(*data, {});
    EXPECT_DOUBLE_EQ(tuning.choice.point.counts.f1(), 0.8);
    EXPECT_DOUBLE_EQ(tuning.checked->counts.f1(), 0.5);
}

TEST(Checked, AGoalThatFailsTheCheckIsNotRecommended) {
    // Fold A alone would alert from 0.5 on, where most of fold B's rows are no frauds.
    std::string csv = "fraud,score,fold\n1,.99,B\n";
    for (int row = 0; row < 80; ++row) {
        csv +=
            fmt::format("{:d},{},A\n{:d},{},B\n", row >= 40, row / 90.0, row % 4 == 0, row / 90.0);
    }
    const auto data = datasetOf(csv, {.foldColumn = "fold", .ignore = {"score"}});
    const Comparison comparison =
        comparisonOf(data, {"column=score"}, {}, {parseGoal("precision:0.9")});
    ASSERT_TRUE(comparison.standings[0].tuning->choice.met);
    EXPECT_THAT(checkedSentence(*comparison.standings[0].tuning, comparison.aim),
                testing::StartsWith("The goal did not hold"));
    EXPECT_FALSE(comparison.standings[0].tuning->goalMet());
    EXPECT_EQ(recommended(rank(comparison, RankBy::Goal)), nullptr);
}

TEST(Checked, ABudgetIsScaledByTheChoosingRows) {
    const auto data = datasetOf(
        "fraud,score,fold\n1,.9,A\n0,.7,A\n0,.5,A\n0,.3,A\n1,.8,B\n0,.6,B\n0,.4,B\n0,.2,B\n",
        {.foldColumn = "fold"});
    // Each half may spend 2 of the 4: B picks .6 for A, and A picks .7 for B.
    EXPECT_EQ(tuneColumn(*data, {.goal = parseGoal("alerts:4")}).checked->counts.alerts(), 3);
}

TEST(Checked, ByTimeOnlyRowsAGapEarlierChoose) {
    const auto data = datasetOf("fraud,score,day\n1,.9,0\n0,.1,0\n1,.2,1\n0,.1,1\n1,.5,2\n0,.3,2\n",
                                {.time = "day", .timeUnit = TimeUnit::Days});
    TestedRows tested = testedScores(*data);
    for (ScoredRow& row : tested.ranked) {
        row.fold = row.row / 2;
    }
    const Choosers inner{{{.95, 0}, {0, 1}}};
    tested.folds = {{TimeWindow{-2, -1, 0, 1}, inner},
                    {TimeWindow{-1, 0, 1, 2}, inner},
                    {TimeWindow{0, 1, 2, 3}, {}}};
    // Day 1 would choose .2 for day 2, but only day 0 may, and it chooses .9.
    EXPECT_EQ(tune(*data, std::make_shared<const TestedRows>(tested), {}).checked->counts.alerts(),
              0);
}

TEST(Checked, AHoldOutGetsItsThresholdFromAnInnerValidation) {
    const Comparison comparison = comparisonOf(datasetOf(plantedCsv(2000)), {"forest:trees=20"},
                                               {.protocol = Protocol::HoldOut});
    const Tuning& tuning = *comparison.standings[0].tuning;
    EXPECT_EQ(tuning.tested->folds[0].inner.ranked.size(), comparison.plan->splits[0].trainRows);
    EXPECT_EQ(tuning.checked->counts.rows(), comparison.plan->splits[0].test.size());
    EXPECT_LE(tuning.checked->counts.f1(), tuning.choice.point.counts.f1());
}

TEST(DailyBudget, CanCountCardsInsteadOfRows) {
    const auto data = datasetOf(
        "fraud,score,day,card\n1,.9,0,a\n1,.8,0,a\n1,.7,1,a\n0,.6,1,a\n0,.5,1,b\n0,.4,0,c\n",
        {.time = "day", .timeUnit = TimeUnit::Days, .group = "card"});
    EXPECT_EQ(tuneColumn(*data, {.goal = parseGoal("alerts-per-day:1")}).choice.point.threshold,
              .8);
    const Tuning cards = tuneColumn(*data, {.goal = parseGoal("groups-per-day:1")});
    EXPECT_EQ(cards.choice.point.threshold, .6);
    EXPECT_EQ(groupsPerDay(*data, cards, {.goal = parseGoal("groups-per-day:1")}, Policy{.6}), 1);
}

TEST(DailyBudget, UnderAHoldOutIsSpentOnTheTestedShareOfEachDay) {
    std::string csv = "fraud,score,day\n";
    for (int row = 0; row < 2000; ++row) {
        csv += fmt::format("{:d},{}.5,{}\n", row % 7 == 0, row * 37 % 2003, row / 200);
    }
    const auto data =
        datasetOf(csv, {.time = "day", .timeUnit = TimeUnit::Days, .ignore = {"score"}});
    const Comparison comparison = comparisonOf(
        data, {"column=score"}, {.protocol = Protocol::HoldOut}, {parseGoal("alerts-per-day:40")});
    const double threshold = comparison.standings[0].tuning->choice.point.threshold;
    EXPECT_NEAR(testedScores(*data).curve.at(threshold).counts.alerts(), 400, 80);
}

TEST(TrueShare, WeighsNegativesInAlertsAndBudgets) {
    const auto data = datasetOf("fraud,score\n1,.9\n0,.8\n1,.7\n0,.1\n");
    const Tuning tuning = tuneColumn(*data, {.goal = parseGoal("alerts:11"), .trueShare = 0.1});
    EXPECT_EQ(tuning.choice.point.threshold, .7);
    EXPECT_NEAR(tuning.choice.point.counts.fp, 9, 1e-12);
}

TEST(Aims, ThatCannotBeJudgedAreRefused) {
    const auto data = datasetOf("fraud,score\n1,.9\n0,.8\n0,.1\n");
    for (const auto& [aim, cause] :
         {std::pair(Aim{.goal = parseGoal("savings"), .reviewCost = 1}, "amount column"),
          {Aim{.reviewCost = -1}, "negative"},
          {Aim{.trueShare = 1.5}, "between 0 and 1"},
          {Aim{.goal = parseGoal("alerts-per-day:5")}, "time column"}}) {
        EXPECT_THAT(inputErrorOf([&, asked = aim] { checkAim(*data, asked); }),
                    testing::HasSubstr(cause));
    }
}

TEST(Ranking, UnderABudgetIsAtEqualWork) {
    const auto data = datasetOf("fraud,score\n1,.9\n0,.8\n1,.7\n0,.7\n1,.6\n");
    const auto steps = Workload(*data, parseGoal("alerts:3"), 1).steps(testedScores(*data).ranked);
    EXPECT_EQ(Workload::caughtWithin(steps, 3), 1.5) << "the tied rows share the last alert";
    EXPECT_EQ(Workload::caughtWithin(steps, 9), 3);
}

TEST(Ranking, ByTimeAModelThatLosesEveryWindowDiffers) {
    // Short training windows would make the correction for folds swallow any difference.
    const Comparison comparison =
        comparisonOf(datasetOf(simulatedLog({.days = 112})), {"logistic", "cart"},
                     {.protocol = Protocol::ByTime, .days = WindowDays{4, 0, 7}});
    EXPECT_EQ(comparison.plan->reportedCount, 15U);
    EXPECT_EQ(rank(comparison, RankBy::AveragePrecision)[1].verdict, TieVerdict::Differs);
}

TEST(Ranges, CountAGroupAsOneDrawAndWidenForASmallFile) {
    std::string csv = "card,fraud,score\n";
    for (int row = 0; row < 800; ++row) {
        csv += fmt::format("c{},{:d},{}\n", row / 8, row / 8 % 2, row / 8 % 4 < 2 ? 0.9 : 0.1);
    }
    const auto data = datasetOf(csv, {.group = "card"});
    const Estimate estimate = tuneColumn(*data, {}).estimateAt(*data, Policy{0.5});
    EXPECT_NEAR(estimate.recall->low, wilsonInterval(0.5, 50).low, 1e-9);
    EXPECT_NEAR(estimate.precision->high, wilsonInterval(0.5, 50).high, 1e-9);
    EXPECT_LT(estimateFor(estimate, 80).recall->low, estimateFor(estimate, 8000).recall->low - 0.1);
}

TEST(Ranges, AreTheQuantilesOfABetaBinomial) {
    // With a flat beta, each of 0 to 99 hits is as likely as any other.
    const Interval flat = BetaShare{1, 1}.predict(99);
    EXPECT_DOUBLE_EQ(flat.low, 2.0 / 99);
    EXPECT_DOUBLE_EQ(flat.high, 97.0 / 99);
    const Interval binomial = BetaShare::of(0.5, 1e9).predict(100);
    EXPECT_DOUBLE_EQ(binomial.low, 0.4);
    EXPECT_DOUBLE_EQ(binomial.high, 0.6);
    const Interval weighted = BetaShare::of(0.5, 1e9).reweighted(9).predict(100);
    EXPECT_DOUBLE_EQ(weighted.low, 0.05);
    EXPECT_DOUBLE_EQ(weighted.high, 0.16);
}

/// Eight weeks of given scores, in which `caught` says how many of each week's frauds score high.
Estimate weeksWith(int fraudsAWeek, const std::function<int(int)>& caught) {
    std::string csv = "fraud,score,day\n";
    for (int row = 0; row < 8 * 700; ++row) {
        const int place = row % 700 * 3 % 700;
        csv += fmt::format("{:d},{},{}\n", place < fraudsAWeek, place < caught(row / 700) ? .9 : .1,
                           row / 100.0);
    }
    const auto data =
        datasetOf(csv, {.time = "day", .timeUnit = TimeUnit::Days, .ignore = {"score"}});
    return comparisonOf(data, {"column=score"},
                        {.protocol = Protocol::ByTime, .days = WindowDays{7, 0, 7}})
        .standings[0]
        .tuning->estimateAt(*data, Policy{0.5});
}

TEST(Ranges, NameAPeriodThatHoldsFraudsEnough) {
    EXPECT_THAT(rangeSentence(weeksWith(200, [](int) { return 100; })),
                testing::HasSubstr("the next week"));
    EXPECT_THAT(rangeSentence(weeksWith(30, [](int) { return 15; })),
                testing::HasSubstr("the next 4 weeks"));
    EXPECT_EQ(weeksWith(10, [](int) { return 5; }).rangeDays, 91);
    EXPECT_THAT(rangeSentence(plainEstimate({.tp = 50, .fp = 50, .fn = 50})),
                testing::HasSubstr("not a range for the next file"));
}

TEST(Ranges, WidenWhereWindowsDrift) {
    const Range steady = *weeksWith(200, [](int) { return 100; }).recall;
    const Range drifting =
        *weeksWith(200, [](int week) { return week % 2 == 0 ? 60 : 140; }).recall;
    EXPECT_LT(steady.high - steady.low, 0.25);
    EXPECT_LT(drifting.low, 0.3);
    EXPECT_GT(drifting.high, 0.7);
}

TEST(CommonScale, CarriesAThresholdThroughTheRowsThatTwoFitsScored) {
    // Each fit squares the scores of the one before. The middle window holds a wave of high scores.
    constexpr Row rows = 500;
    const auto scoreOf = [](Row row, std::uint32_t fit) {
        const double risk = (row % rows + 0.5) / rows;
        return std::pow(row / rows == 1 ? std::sqrt(risk) : risk, 1U << fit);
    };
    TestedRows tested{.folds = std::vector<TestedRows::Fold>(3)};
    for (Row row = 0; row < 3 * rows; ++row) {
        const std::uint32_t fold = row / rows;
        tested.ranked.push_back({scoreOf(row, fold), row, fold});
        if (fold < 2) {
            tested.folds[fold + 1].leadIn.ranked.push_back({scoreOf(row, fold + 1), row, fold + 1});
        }
    }
    putOnNewestScale(tested);
    for (Row row = 1; row < 3 * rows; ++row) {
        if (row % rows != 0) {
            EXPECT_GT(tested.scoreOf(row), tested.scoreOf(row - 1));
        }
        if (scoreOf(row, 2) > 0.5) {
            EXPECT_NEAR(*tested.scoreOf(row), scoreOf(row, 2), 0.01) << row;
        }
    }
    EXPECT_EQ(tested.scoreOf(3 * rows - 1), scoreOf(3 * rows - 1, 2));
}

TEST(Ranking, SaysWhichModelsCannotBeToldApart) {
    const Comparison comparison = comparisonOf(
        datasetOf(plantedCsv(2000)), {"constant", "logistic", "logistic:c=1"}, foldsOf(5));
    const std::vector<Placing> placings = rank(comparison, RankBy::Goal);
    EXPECT_EQ(placings[0].verdict, TieVerdict::Best);
    EXPECT_EQ(placings[1].verdict, TieVerdict::TiedWithBest);
    EXPECT_EQ(placings[2].standing->id(), "constant");
    EXPECT_EQ(placings[2].verdict, TieVerdict::Differs);
    EXPECT_THAT(tiesSentence(placings, RankBy::Goal), testing::HasSubstr("cannot be told apart"));

    std::vector<Placing> stillRunning = placings;
    stillRunning[1].verdict = TieVerdict::Unknown;
    EXPECT_EQ(tiesSentence(stillRunning, RankBy::Goal), "");
}

} // namespace
} // namespace fraudlens::test
