#include "core/base/random.h"
#include "core/evaluation/fit.h"
#include "core/evaluation/run.h"
#include "core/fitting/balancing.h"
#include "core/fitting/catalogue.h"
#include "core/fitting/found_predictor.h"
#include "core/fitting/shared_work.h"
#include "core/fitting/training_view.h"
#include "core/table/table.h"
#include "tests/support/errors.h"
#include "tests/support/logs.h"
#include "tests/support/planted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <ranges>
#include <thread>

namespace fraudlens::test {
namespace {

std::vector<std::vector<double>> allScores(std::span<const ModelResult> results) {
    std::vector<std::vector<double>> scores;
    for (const ModelResult& result : results) {
        for (const auto& fold : result.folds) {
            scores.push_back(fold->scores);
        }
    }
    return scores;
}

std::vector<Entry> everyModelAndBalancing() {
    std::vector<Entry> entries;
    for (const RecipeSpec& spec : catalogue()) {
        const bool hasTrees = std::ranges::count(spec.settings, "trees", &SettingSpec::name) > 0;
        for (const std::string_view balance : balanceIds) {
            if (canBalance(spec, parseBalance(balance))) {
                entries.push_back(parseEntry(
                    fmt::format("{}{}:balance={}", spec.id, hasTrees ? ":trees=15" : "", balance)));
            }
        }
    }
    return entries;
}

class Running : public testing::Test {
protected:
    std::shared_ptr<const Dataset> data = datasetOf(plantedCsv(1500));
    SplitPlan plan = makePlan(*data, foldsOf(3, 2));
    std::vector<Entry> entries = entriesOf(
        {"cart", "knn", "forest:trees=12", "extra-trees:trees=12:balance=smote", "logistic"});
};

TEST_F(Running, ScoresDependOnNeitherThreadsNorCompany) {
    const std::vector<ModelResult> usual = evaluate(*data, plan, entries);
    for (const unsigned threads : {1U, 2U, 8U}) {
        withThreads(threads, [&] {
            EXPECT_EQ(allScores(evaluate(*data, plan, entries)), allScores(usual)) << threads;
        });
    }
    EXPECT_EQ(allScores(evaluate(*data, plan, std::span(entries).subspan(2, 1))),
              allScores(std::span(usual).subspan(2, 1)));
}

TEST_F(Running, EveryModelShowsACurveBeforeAnyGoesOn) {
    std::vector<RunEvent> events;
    withThreads(1, [&] {
        std::ignore =
            evaluate(*data, plan, entries, [&](const RunEvent& event) { events.push_back(event); });
    });
    ASSERT_EQ(events.size(), 30U);
    for (std::size_t model = 0; model < entries.size(); ++model) {
        EXPECT_EQ(events[model].result.entry, entries[model]);
    }
    EXPECT_EQ(events.back().kind, RunEvent::Kind::ModelDone);
    EXPECT_EQ(events.back().progress.done, 30U);
}

TEST_F(Running, OneFailureLeavesTheOthersRunning) {
    const auto results = evaluate(*data, plan, entriesOf({"column=noise2", "cart"}));
    EXPECT_THAT(results[0].failure, testing::HasSubstr("has no score"));
    EXPECT_TRUE(results[1].complete());
}

TEST_F(Running, StressCancelledRunsResumeToTheSameScores) {
    const auto fresh = allScores(evaluate(*datasetOf(plantedCsv(1500)), plan, entries));
    std::vector<ModelResult> results;
    results.reserve(entries.size());
    for (const Entry& entry : entries) {
        results.push_back(emptyResult(plan, entry));
    }
    Random random(5);
    for (int round = 0; round < 60; ++round) {
        std::stop_source stop;
        const std::jthread canceller([&stop, wait = random.below(3000)] {
            std::this_thread::sleep_for(std::chrono::microseconds(wait));
            stop.request_stop();
        });
        try {
            std::ignore = resume(
                *data, plan, results,
                [&](const RunEvent& event) {
                    EXPECT_EQ(event.result.failure, "");
                    *std::ranges::find(results, event.result.entry, &ModelResult::entry) =
                        event.result;
                },
                stop.get_token());
        } catch (const Cancelled&) {
            EXPECT_TRUE(stop.stop_requested());
        }
    }
    EXPECT_EQ(allScores(resume(*data, plan, results, {}, {})), fresh);
}

TEST_F(Running, NothingArrivesAfterACancel) {
    std::stop_source stop;
    int events = 0;
    const auto cancelAtOnce = [&](const RunEvent&) {
        ++events;
        stop.request_stop();
    };
    EXPECT_THROW(std::ignore = evaluate(*data, plan, entries, cancelAtOnce, stop.get_token()),
                 Cancelled);
    EXPECT_EQ(events, 1);
}

TEST_F(Running, TestRowsCannotReachAnyModel) {
    const Split& split = plan.splits.front();
    std::string altered;
    std::int64_t row = -1;
    const std::string original = plantedCsv(1500);
    for (const auto line : original | std::views::split('\n')) {
        altered += std::ranges::binary_search(split.test, row++)
                       ? fmt::format("{},-50,,post,new{},1e6,{}\n", row, row % 3, row % 2)
                       : std::string(line.begin(), line.end()) + "\n";
    }
    const auto other =
        datasetOf(altered, {.features = {"noise1", "risk", "noise2", "channel", "shop", "amount"}});
    std::vector<Entry> all = everyModelAndBalancing();
    all.push_back(parseEntry("logistic:top=2"));
    for (const Entry& entry : all) {
        EXPECT_EQ(fitSplit(*data, plan, split, entry)->score(data->features, split.test),
                  fitSplit(*other, plan, split, entry)->score(data->features, split.test))
            << entry.id;
    }
}

TEST(SharedChoices, GiveEachWindowTheModelThatItWouldFitAlone) {
    // The newest rows come first, so no row has the same place in two windows.
    const auto data = datasetOf(
        simulatedLog({.days = 49, .perDay = 50, .firstDay = 49, .fraudShare = 0.1}) +
        simulatedLog(
            {.perDay = 50, .fraudShare = 0.1, .strength = -2, .seed = 2, .header = false}));
    const SplitPlan plan = makePlan(*data, {}, InnerSplits::Skip);
    ASSERT_GT(plan.splits.size(), 5U);
    const Entry entry = parseEntry("logistic");
    SharedWork shared;
    for (const Split& split : plan.splits | std::views::reverse) {
        EXPECT_EQ(
            fitSplit(*data, plan, split, entry, {}, &shared)->score(data->features, split.test),
            fitSplit(*data, plan, split, entry)->score(data->features, split.test));
    }
}

TEST(SharedFits, ABlendAndItsMembersScoreAsTheyWouldAlone) {
    const auto data = datasetOf(plantedCsv(600));
    const SplitPlan plan = makePlan(*data, {}, InnerSplits::Skip);
    const Split& split = plan.splits.front();
    SharedWork shared;
    for (const char* text : {"boosting", "auto:exportable=1", "boosting:balance=weights",
                             "boosting:leaves=4", "logistic"}) {
        const Entry entry = parseEntry(text);
        EXPECT_EQ(
            fitSplit(*data, plan, split, entry, {}, &shared)->score(data->features, split.test),
            fitSplit(*data, plan, split, entry)->score(data->features, split.test))
            << text;
    }
}

TEST(FoundFeaturesByTime, CannotWinByCountingLaterRows) {
    // A fraud's device is seen once and any other four times, but each on one day alone.
    Random random(3);
    std::string csv = "time,device,x,fraud\n";
    for (int device = 0; device < 1200; ++device) {
        const bool fraud = random.below(4) == 0;
        for (int use = 0; use < (fraud ? 1 : 4); ++use) {
            csv += fmt::format("{},d{},{:.3f},{:d}\n",
                               dateTimeText(86400.0 * firstLogDay + 7200 * device + use), device,
                               random.normal() + (fraud ? 2 : 0), fraud);
        }
    }
    const auto data = datasetOf(csv, {.features = {"device", "x"}});
    const SplitPlan plan = makePlan(*data, {}, InnerSplits::Skip);
    const Split& split = plan.reported().back();
    ASSERT_TRUE(split.window);
    const PredictorPtr fitted =
        fitSplit(*data, plan, split, parseEntry("boosting:trees=20:find=1"));
    for (const FoundFeature& found : foundBy(*fitted)) {
        EXPECT_NE(found.kind, FoundFeature::Kind::Count);
    }
    EXPECT_GT(
        curveOf(fitted->score(data->features, split.test), split.test, data->labels).areas().roc,
        0.8);
}

TEST(ShuffledLabels, ScoreAtChanceForEveryModelAndBalancing) {
    // One shuffle's AP swings by about 0.01, so several are averaged.
    constexpr int shuffles = 6;
    std::map<std::string, double> aboveChance;
    Random random(9);
    for (int shuffle = 0; shuffle < shuffles; ++shuffle) {
        std::string csv = "a,b,shop,fraud\n";
        for (int row = 0; row < 2400; ++row) {
            const std::array values{random.normal(), random.normal(), random.uniform(),
                                    random.uniform()};
            csv += fmt::format("{:.4f},{:.4f},s{:.0f},{:d}\n", values[0], values[1],
                               500 * values[2], values[3] < 0.1);
        }
        const auto data = datasetOf(csv, {.features = {"a", "b", "shop"}});
        const SplitPlan plan = makePlan(*data, foldsOf(3));
        for (const ModelResult& result : evaluate(*data, plan, everyModelAndBalancing())) {
            ASSERT_EQ(result.failure, "") << result.entry.id;
            aboveChance[result.entry.id] +=
                (areaSpreads(plan, result).averagePrecision.mean - data->positives / 2400.0) /
                shuffles;
        }
    }
    for (const auto& [entry, excess] : aboveChance) {
        EXPECT_NEAR(excess, 0, 0.02) << entry;
    }
}

TEST(Balancing, SmoteLeavesTestRowsAsTheyAre) {
    std::string csv = "x,fraud\n";
    for (int row = 0; row < 20; ++row) {
        csv += fmt::format("{}.5,{:d}\n", row * 7 % 20, row < 4);
    }
    const Comparison comparison = comparisonOf(datasetOf(csv), {"cart:balance=smote"}, foldsOf(2));
    for (const auto& fold : comparison.standings[0].result.folds) {
        const Confusion all = fold->corners.at(0).counts;
        EXPECT_EQ(all.tp, 2);
        EXPECT_EQ(all.fp, 8);
    }
}

TEST_F(Running, BalancingGoesToOneToOne) {
    const std::vector<Row> rows = plan.splits[0].train();
    for (const Balance balance : {Balance::Weights, Balance::Undersample, Balance::Smote}) {
        const BalancedView balanced(
            withEncoding({Splitter(*data, plan), data->features, rows}, true).encoded->view,
            balance, 1, {});
        const TrainingView& view = balanced.view();
        std::array<double, 2> weights{};
        for (const Row row : view.rows) {
            weights[view.labels[row]] += view.classWeights[view.labels[row]];
            for (std::size_t column = 0; column < view.inputs.size(); ++column) {
                if (view.inputs[column].kind == InputKind::IsLevel) {
                    ASSERT_THAT(view.matrix[column].values[row], testing::AnyOf(0, 1))
                        << "categories are copied";
                }
            }
        }
        EXPECT_NEAR(weights[0], weights[1], 1e-6);
    }
}

TEST(Entries, ReadAndWriteTheirText) {
    const Entry entry = parseEntry("forest:balance=smote:trees=300");
    EXPECT_EQ(entry.id, "forest:balance=smote:trees=300");
    EXPECT_EQ(entryText(entry), "forest:trees=300:balance=smote");
    EXPECT_EQ(entryName(entry), "Random forest (trees 300, SMOTE)");
    for (const auto& [text, cause] : {std::pair("forrest", "forest"),
                                      {"forest:tres=1", "no setting"},
                                      {"forest:trees=0", "whole number"},
                                      {"isolation:balance=smote", "never sees"}}) {
        EXPECT_THAT(inputErrorOf([&, typed = text] { return parseEntry(typed); }),
                    testing::HasSubstr(cause));
    }
}

} // namespace
} // namespace fraudlens::test
