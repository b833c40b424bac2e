#include "core/base/format.h"
#include "core/base/random.h"
#include "core/fitting/encode.h"
#include "core/metrics/slider_scale.h"
#include "core/metrics/spread.h"
#include "core/present/curve_shapes.h"
#include "core/present/figures.h"
#include "core/thresholds/goal.h"
#include "tests/support/errors.h"

#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

ThresholdCurve curveFor(const std::vector<std::uint8_t>& labels, const std::vector<double>& scores,
                        const std::vector<double>& amounts = {}) {
    return {rankedRows(scores, firstRows(scores.size())), labels, amounts};
}

TEST(Curve, OneScoreForAllRows) {
    const Areas areas = curveFor({1, 0, 0, 0}, {.5, .5, .5, .5}).areas();
    EXPECT_DOUBLE_EQ(areas.averagePrecision, 1. / 4);
    EXPECT_DOUBLE_EQ(areas.trapezoid, 5. / 8);
    EXPECT_DOUBLE_EQ(areas.roc, 1. / 2);
}

TEST(Curve, DistinctScores) {
    const Areas areas = curveFor({1, 0, 1, 0}, {.9, .8, .7, .1}).areas();
    EXPECT_DOUBLE_EQ(areas.averagePrecision, 5. / 6);
    EXPECT_DOUBLE_EQ(areas.trapezoid, 19. / 24);
}

TEST(Curve, TiedRowsMoveTogetherInEitherOrder) {
    EXPECT_DOUBLE_EQ(curveFor({1, 1, 0, 0}, {.9, .6, .6, .2}).areas().averagePrecision, 5. / 6);
    EXPECT_DOUBLE_EQ(curveFor({1, 0, 1, 0}, {.9, .6, .6, .2}).areas().averagePrecision, 5. / 6);
}

TEST(Curve, AScoreOnTheThresholdIsAnAlert) {
    const ThresholdCurve curve = curveFor({1, 1, 0}, {.75, .5, .25});
    EXPECT_EQ(curve.at(.5).counts.tp, 2);
    EXPECT_EQ(curve.at(.5).counts.fp, 0);
    EXPECT_EQ(thresholdAtPosition(curve, sliderPosition(curve, .5)), .5);
}

TEST(Curve, NoAlertsLeavePrecisionUndefined) {
    const Confusion counts = curveFor({1, 0}, {.4, .1}).at(.7).counts;
    EXPECT_EQ(counts.alerts(), 0);
    EXPECT_EQ(counts.recall(), 0);
    EXPECT_EQ(counts.f1(), 0);
    EXPECT_FALSE(counts.precision());
}

TEST(Curve, AShownThresholdRaisesTheSameAlertsWhenRetyped) {
    const ThresholdCurve curve = curveFor({1, 0}, {.99996, .99991});
    EXPECT_EQ(curve.at(*parseExact(formatThreshold(curve, .99996))).counts.alerts(), 1);
}

TEST(Threshold, ShowsFourDigitsRoundedDownWhereTheyGiveTheSameAlerts) {
    const std::vector scores{0.5, 0.0426924615986194, 0.0419};
    const ThresholdCurve curve = curveOf(scores, firstRows(3), std::vector<std::uint8_t>{1, 1, 0});
    EXPECT_EQ(formatThreshold(curve, scores[1]), "0.04269");
}

TEST(Band, HoldsTheMiddleEightInTenOfTheLines) {
    std::vector<std::vector<PlotPoint>> lines;
    for (int line = 0; line <= 10; ++line) {
        lines.push_back({{0, 0}, {1, line / 10.0}});
    }
    for (const PlotPoint& point : bandAround(lines)) {
        EXPECT_NEAR(std::abs(point.y - point.x / 2), 0.4 * point.x, 1e-12);
    }
}

TEST(Curve, AreasMatchTheirDefinitionsOnRandomTies) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random(seed);
        std::vector<std::uint8_t> labels{0, 1};
        std::vector<double> scores{0, random.uniform()};
        for (std::uint64_t left = random.below(60); left > 0; --left) {
            labels.push_back(random.below(4) == 0 ? 1 : 0);
            scores.push_back(static_cast<double>(random.below(12)) / 8 - 0.5);
        }
        const double positives = std::ranges::count(labels, 1);
        const double negatives = labels.size() - positives;
        const double weight = positives / negatives * 0.99 / 0.01;
        double precisions = 0;
        double wins = 0;
        for (std::size_t a = 0; a < labels.size(); ++a) {
            std::array<double, 2> alerts{};
            for (std::size_t b = 0; labels[a] == 1 && b < labels.size(); ++b) {
                alerts[labels[b]] += scores[b] >= scores[a] ? 1 : 0;
                wins += labels[b] == 1           ? 0
                        : scores[a] > scores[b]  ? 1
                        : scores[a] == scores[b] ? 0.5
                                                 : 0;
            }
            precisions += labels[a] == 1 ? alerts[1] / (alerts[1] + weight * alerts[0]) : 0;
        }
        const ThresholdCurve curve = curveFor(labels, scores).withTrueShare(0.01);
        for (const ThresholdCurve& drawn : {curve, curve.corners()}) {
            EXPECT_NEAR(drawn.areas().averagePrecision, precisions / positives, 1e-12) << seed;
            EXPECT_NEAR(drawn.areas().roc, wins / positives / negatives, 1e-12) << seed;
            EXPECT_NEAR(drawn.areas().trapezoid, curve.areas().trapezoid, 1e-12) << seed;
        }
        EXPECT_NEAR(curve.chance(), 0.01, 1e-12);
    }
}

TEST(Curve, TheAreaUnderItsDrawnStepsIsAp) {
    const ThresholdCurve curve = curveFor({1, 0, 1, 0, 1, 0}, {.9, .8, .7, .7, .2, .1});
    const std::vector<PlotPoint> line = outline(curve.corners(), CurveView::PrecisionRecall);
    double area = 0;
    for (std::size_t point = 1; point < line.size(); ++point) {
        area += (line[point].x - line[point - 1].x) * (line[point].y + line[point - 1].y) / 2;
    }
    EXPECT_DOUBLE_EQ(area, curve.areas().averagePrecision);
}

class Goals : public testing::Test {
protected:
    [[nodiscard]] ThresholdChoice pick(std::string_view goal, const GoalTerms& terms = {}) const {
        return choose(candidatesOf(curve), parseGoal(goal), terms);
    }

    ThresholdCurve curve = curveFor({0, 1, 1, 0, 1, 0, 0, 1}, {.9, .9, .8, .7, .6, .5, .4, .3},
                                    {999, 10, 50, 999, -7, 999, 999, NAN});
};

TEST_F(Goals, PickTheDefinedThreshold) {
    EXPECT_EQ(pick("max-f1").point.threshold, .6);
    EXPECT_EQ(pick("precision:0.6").point.threshold, .6);
    EXPECT_EQ(pick("recall:0.5").point.threshold, .8);
    EXPECT_EQ(pick("alerts:4").point.threshold, .7);
    EXPECT_EQ(pick("alerts-per-day:2", {.budgetScale = 3}).point.threshold, .5);
}

TEST_F(Goals, SavingsCountOnlyThePositivesOwnAmounts) {
    const OperatingPoint best = pick("savings", {.costs = {5}}).point;
    EXPECT_EQ(best.threshold, .8);
    EXPECT_EQ(best.counts.savings({5}), 45);
    EXPECT_EQ(pick("savings", {.costs = {0}}).point.threshold, .8) << "the higher of equals";
    EXPECT_EQ(pick("savings", {.costs = {20}}).point.counts.alerts(), 0);
}

TEST_F(Goals, AnUnmetGoalGivesTheNearest) {
    EXPECT_FALSE(pick("precision:0.9").met);
    EXPECT_EQ(pick("precision:0.9").point.threshold, .8);
    EXPECT_FALSE(pick("alerts:1").met);
    EXPECT_EQ(pick("alerts:1").point.counts.alerts(), 2);
}

TEST_F(Goals, BadTextIsRefused) {
    for (const char* text :
         {"best", "precision", "precision:90", "alerts:-1", "savings:3", "recall:x"}) {
        EXPECT_THAT(inputErrorOf([&] { return parseGoal(text); }), testing::HasSubstr("goal"))
            << text;
    }
}

TEST(Intervals, AreWilsons) {
    const Interval recall = *Confusion{.tp = 8, .fn = 2}.recallInterval();
    EXPECT_NEAR(recall.low, 0.49016, 1e-5);
    EXPECT_NEAR(recall.high, 0.94332, 1e-5);
    const Interval weighed =
        *Confusion{.tp = 8, .fp = 20, .negativeWeight = 10}.precisionInterval();
    EXPECT_NEAR(weighed.low, 0.49016 / (0.49016 + 10 * 0.50984), 1e-5);
}

TEST(Spread, DividesByNAndInterpolates) {
    const Spread spread = spreadOf({4, 1, 2, 3});
    EXPECT_DOUBLE_EQ(spread.std, std::sqrt(1.25));
    EXPECT_DOUBLE_EQ(spread.q25, 1.75);
    EXPECT_DOUBLE_EQ(spread.median, 2.5);
}

TEST(Ties, UseStudentsBoundAndTheCorrection) {
    EXPECT_NEAR(studentBound95(1), 12.7062, 1e-4);
    EXPECT_NEAR(studentBound95(4), 2.7764, 1e-4);
    EXPECT_NEAR(studentBound95(29), 2.0452, 1e-4);
    const std::vector<double> a{.5, 1.5, 2, 2.5, 3.5};
    const std::vector<double> zero(5);
    EXPECT_TRUE(differ(a, zero, 0));
    EXPECT_FALSE(differ(a, zero, 0.25));
    EXPECT_FALSE(differ(a, a, 0.25));
}

TEST(Slider, GivesMostTravelToTheUsefulEndAndStepsByOnePoint) {
    std::vector<std::uint8_t> labels(50'000);
    std::vector<double> scores(labels.size());
    for (std::size_t row = 0; row < labels.size(); ++row) {
        labels[row] = row < 100 ? 1 : 0;
        scores[row] = 1.0 / (1 + row);
    }
    const ThresholdCurve curve = curveFor(labels, scores);
    EXPECT_LT(sliderPosition(curve, scores[300]), 0.5);
    EXPECT_EQ(thresholdAtPosition(curve, 0), scores.back());
    EXPECT_EQ(thresholdAtPosition(curve, 1), scores.front());
    EXPECT_EQ(stepThreshold(curve, scores[9], 1), scores[8]);
    EXPECT_EQ(stepThreshold(curve, scores[9], -1), scores[10]);
    EXPECT_EQ(nearestThreshold(curve, CurveView::PrecisionRecall, {0.4, 1}), scores[39]);
}

} // namespace
} // namespace fraudlens::test
