#include "core/base/random.h"
#include "core/evaluation/fit.h"
#include "core/io/read_table.h"
#include "core/io/simulated.h"
#include "core/scoring/trained_model.h"
#include "core/splits/newest_windows.h"
#include "core/splits/plan_words.h"
#include "core/splits/row_findings.h"
#include "tests/support/logs.h"
#include "tests/support/planted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <regex>
#include <set>

namespace fraudlens::test {
namespace {

double dayOfLog(double time) {
    return time / 86400 - firstLogDay;
}

std::string findingOf(const Dataset& data, FindingKind kind) {
    const std::vector<Finding> findings = listFindings(data);
    const auto found = std::ranges::find(findings, kind, &Finding::kind);
    return found == findings.end() ? "" : found->message;
}

TEST(DefaultWindows, EndAtTheNewestRowsAndNumberAtMostTwelve) {
    const auto data = datasetOf(simulatedLog({.days = 200, .perDay = 60}));
    const SplitPlan plan = makePlan(*data, {});
    EXPECT_EQ(plan.validation.days, (WindowDays{200 - 13 * 7, 7, 7}));
    ASSERT_EQ(plan.reportedCount, 12U);
    EXPECT_EQ(plan.reported().back().test.back(), data->rows.back());
    for (const Split& split : plan.reported()) {
        EXPECT_EQ(split.train().front(), 0U);
        EXPECT_EQ(split.test.front() - split.train().back(), 7U * 60 + 1);
    }
    EXPECT_EQ(dayOfLog(Splitter(*data, plan).finalSpan()->start), 0);
    EXPECT_EQ(Splitter(*data, plan).finalRows().size(), 200U * 60);
}

TEST(DefaultWindows, ReachBackNoFurtherThanPlentyNeeds) {
    std::vector<double> times(700'000);
    LabelledRows labelled{firstRows(times.size()), std::vector<std::uint8_t>(times.size())};
    for (const Row row : labelled.rows) {
        times[row] = row / 5000.0;
        labelled.labels[row] = row % 50 == 0 ? 1 : 0;
    }
    EXPECT_EQ(pastUpTo(Timeline(times, labelled, 1), 140).start, 140 - 42);
}

TEST(DefaultWindows, AFitDropsAPastThatMisleadsAndTheModelSaysSo) {
    for (const bool turns : {false, true}) {
        Random random(1);
        std::string csv = "time,x,fraud\n";
        for (int row = 0; row < 4000; ++row) {
            // Not every tenth row, which the hour would give away.
            const bool fraud = random.below(10) == 0;
            const double shift = turns && row < 2000 ? -2 : 2;
            csv += fmt::format("{},{},{:d}\n", dateTimeText(86400 * (firstLogDay + row / 20.0)),
                               random.normal() + (fraud ? shift : 0), fraud);
        }
        const auto data = datasetOf(csv);
        const TrainedModel model =
            train(Splitter(*data, makePlan(*data, {})), parseEntry("logistic"), {0.5});
        EXPECT_EQ(model.trainingRows <= 2000, turns);
        EXPECT_EQ(dayOfLog(model.period->first), (4000.0 - model.trainingRows) / 20);
    }
}

TEST(DefaultWindows, NeedFourWeeksAndFivePositivesOnEachSide) {
    EXPECT_FALSE(makePlan(*datasetOf(simulatedLog({.days = 27})), {}).testedPeriod().has_value());
    EXPECT_TRUE(makePlan(*datasetOf(simulatedLog({.days = 28})), {}).testedPeriod().has_value());
    for (const int frauds : {9, 10}) {
        std::string csv = "time,x,fraud\n";
        for (int row = 0; row < 600; ++row) {
            csv += fmt::format("{},{}.5,{:d}\n", dateTimeText(86400 * (firstLogDay + row / 10.0)),
                               row * 7 % 601, row % 60 == 5 && row / 60 < frauds);
        }
        EXPECT_EQ(makePlan(*datasetOf(csv), {}).testedPeriod().has_value(), frauds == 10);
    }
}

TEST(DefaultWindows, GrowWherePositivesAreScarceButStaySeveral) {
    const auto data = datasetOf(simulatedLog({.days = 400, .perDay = 20, .fraudShare = 0.01}));
    const SplitPlan plan = makePlan(*data, {});
    EXPECT_GE(plan.reportedCount, 3U);
    EXPECT_GT(plan.validation.days->train, 56);
    EXPECT_GT(plan.validation.days->test, 7);
}

TEST(DefaultWindows, SkipEmptyStretchesAndStrayDates) {
    const auto data =
        datasetOf(simulatedLog({.days = 42}) +
                  simulatedLog({.days = 21, .firstDay = 500, .seed = 2, .header = false}) +
                  "9999-12-31 00:00:00,c1,s1,0.5,1,0\n");
    EXPECT_EQ(data->timeline->days(), 63);
    const SplitPlan plan = makePlan(*data, {});
    EXPECT_EQ(plan.validation.days, (WindowDays{28, 7, 7}));
    for (const Split& split : plan.reported()) {
        EXPECT_EQ(split.test.size(), 700U);
    }
    EXPECT_EQ(dayOfLog(plan.reported().back().window->testEnd), 521);
    EXPECT_EQ(Splitter(*data, plan).finalRows().size(), 6300U);
    EXPECT_THAT(findingOf(*data, FindingKind::StrayDate), testing::HasSubstr("9999-12-31"));
    EXPECT_THAT(findingOf(*data, FindingKind::EmptyStretch),
                testing::HasSubstr("2024-02-12 to 2025-05-14"));
}

TEST(UnripeDays, AreFoundWhenLabelsStopButNotInSteadyLogs) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const double share = std::array{0.002, 0.01, 0.05, 0.3}[seed % 4];
        EXPECT_FALSE(
            datasetOf(simulatedLog({.days = 70, .perDay = 40, .fraudShare = share, .seed = seed}))
                ->unripe)
            << seed;
    }
    const auto data = datasetOf(simulatedLog({.days = 70, .unripeDays = 10}));
    const SplitPlan plan = makePlan(*data, {});
    EXPECT_EQ(dayOfLog(plan.reported().back().window->testEnd), 60);
    EXPECT_EQ(dayOfLog(Splitter(*data, plan).finalSpan()->end), 60);
}

TEST(UnripeDays, MayBeMostOfTheFileOrHaveOnlyTheirPositivesLabelled) {
    EXPECT_EQ(dayOfLog(datasetOf(simulatedLog({.days = 84, .unripeDays = 54}))->unripe->span.start),
              30);
    const std::string blank = std::regex_replace(
        simulatedLog({.days = 10, .firstDay = 49, .header = false}), std::regex(",0\n"), ",\n");
    EXPECT_EQ(dayOfLog(datasetOf(simulatedLog() + blank)->unripe->span.start), 49);
}

TEST(DefaultWindows, PassOverAWeekWithoutPositives) {
    const auto data = datasetOf(simulatedLog({.days = 112, .unripeDays = 7}) +
                                simulatedLog({.days = 21, .firstDay = 112, .header = false}));
    EXPECT_THAT(
        planPhrase(makePlan(*data, {}).summary, data->wording),
        testing::AllOf(testing::StartsWith("12 windows"), testing::HasSubstr("passing over 1")));
}

TEST(ByTime, ARateThatDriftsIsNoSkill) {
    std::string csv;
    for (int month = 0; month < 5; ++month) {
        csv += simulatedLog({.days = 28,
                             .firstDay = 28 * month,
                             .fraudShare = 0.01 * (1 + month * month),
                             .strength = 0,
                             .seed = month + 1U,
                             .header = month == 0});
    }
    EXPECT_FALSE(
        comparisonOf(datasetOf(csv), {"logistic"}, {}).standings[0].tuning->tested->beatsChance);
}

TEST(Days, AreTwentyFourHoursOfTestedTime) {
    const auto daysOf = [](int rows, const auto& hourOf) {
        std::string csv = "time,x,fraud\n";
        for (int row = 0; row < rows; ++row) {
            csv += fmt::format("{},{}.5,{:d}\n",
                               dateTimeText(86400.0 * firstLogDay + 3600.0 * hourOf(row)), row,
                               row % 9 == 0);
        }
        return datasetOf(csv)->timeline->days();
    };
    EXPECT_EQ(daysOf(240, [](int row) { return 12 + row / 10.0; }), 1) << "noon to noon";
    EXPECT_NEAR(daysOf(360, [](int row) { return row / 10.0; }), 1.5, 0.001);
    EXPECT_EQ(
        daysOf(400, [](int row) { return std::floor(row / 80.0) * 24 + 9 + row % 80 / 10.0; }), 5)
        << "office hours";
    EXPECT_EQ(daysOf(70, [](int row) { return row / 10 * 24; }), 7) << "dates alone";
    EXPECT_EQ(daysOf(480, [](int row) { return row / 10.0 + (row < 240 ? 0 : 24 * 30); }), 2)
        << "a month apart";
}

TEST(InnerSplits, FollowTheOuterRule) {
    const auto data = datasetOf(simulatedLog());
    const SplitPlan byTime = makePlan(*data, {});
    std::vector<Split> forward =
        Splitter(*data, byTime).encodingSplits(byTime.likeFinalFit().train(), 1);
    forward.insert(forward.end(), byTime.splits.begin(), byTime.splits.end());
    ASSERT_GT(forward.size(), 6 + byTime.reportedCount);
    for (const Split& split : forward) {
        EXPECT_LT(data->times[split.train().back()] + 86400, data->times[split.test.front()]);
    }
    for (const Split& split :
         Splitter(*data, makePlan(*data, foldsOf(3))).encodingSplits(data->rows, 1)) {
        std::set<std::uint32_t> tested;
        for (const Row row : split.test) {
            tested.insert(data->groups[row]);
        }
        EXPECT_TRUE(std::ranges::none_of(
            split.train(), [&](Row row) { return tested.contains(data->groups[row]); }));
    }
}

/// Made again from its table, history included, with the other label on each row from `first` on.
Dataset withLabelsFlippedFrom(const Dataset& data, Row first) {
    Table table = *data.table;
    std::vector<Column> columns = table.columns.release();
    std::vector<double> labels = columns[*data.roles.label].numbers.toVector();
    for (double& label : std::span(labels).subspan(first)) {
        label = 1 - label;
    }
    columns[*data.roles.label].numbers = std::move(labels);
    table.columns = std::move(columns);
    return makeDataset(std::make_shared<const Table>(std::move(table)), data.roles);
}

TEST(ByTime, LaterLabelsCannotReachAWindowsModel) {
    const Dataset data = makeDataset(readTableText("log.csv", simulatedCsv()));
    const SplitPlan plan = makePlan(data, {});
    const Split& split = plan.reported().back();
    // The gap's labels may reach the tested rows' history, but not the fit. Their own reach
    // neither.
    const Dataset fromGap = withLabelsFlippedFrom(data, split.train().back() + 1);
    const Dataset fromTest = withLabelsFlippedFrom(data, split.test.front());
    for (const Entry& entry : entriesOf({"logistic", "logistic:top=2"})) {
        const PredictorPtr model = fitSplit(data, plan, split, entry);
        const std::vector<double> scores = model->score(data.features, split.test);
        EXPECT_TRUE(scores ==
                    fitSplit(fromGap, plan, split, entry)->score(data.features, split.test));
        EXPECT_TRUE(scores ==
                    fitSplit(fromTest, plan, split, entry)->score(fromTest.features, split.test));
    }
    // The model does read labels through history, so the above could have failed.
    const PredictorPtr model = fitSplit(data, plan, split, parseEntry("logistic"));
    EXPECT_FALSE(model->score(data.features, split.test) ==
                 model->score(fromGap.features, split.test));
}

TEST(SavedModel, KeepsItsBudgetWhenTrafficHasGrown) {
    const std::string csv =
        simulatedLog({.days = 84}) +
        simulatedLog({.days = 14, .perDay = 300, .firstDay = 84, .seed = 2, .header = false});
    const Comparison comparison =
        comparisonOf(datasetOf(csv), {"logistic"}, {}, {parseGoal("alerts-per-day:20")});
    const TrainedModel model = train(comparison, comparison.standings[0], std::nullopt);
    const auto next =
        datasetOf(simulatedLog({.days = 14, .perDay = 300, .firstDay = 105, .seed = 3}));
    const auto alerts =
        std::ranges::count_if(model.fitted->score(next->features, next->rows),
                              [&](double score) { return isAlert(score, model.policy.threshold); });
    EXPECT_NEAR(alerts / 14.0, 20, 5);
    EXPECT_EQ(model.policy.threshold, comparison.standings[0].tuning->choice.point.threshold);
    EXPECT_NEAR(model.promise.value().alertRate, 20.0 / 300, 0.005);
}

} // namespace
} // namespace fraudlens::test
