#include "core/base/random.h"
#include "core/evaluation/fit.h"
#include "core/explain/importance.h"
#include "core/explain/learned.h"
#include "core/explain/response.h"
#include "core/explain/row_reasons.h"
#include "core/explain/unusual.h"
#include "core/fitting/encode.h"
#include "core/fitting/shuffle_drops.h"
#include "tests/support/errors.h"
#include "tests/support/planted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <map>

namespace fraudlens::test {
namespace {

using testing::AnyOf;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

class Planted : public testing::Test {
protected:
    std::shared_ptr<const Dataset> data = datasetOf(plantedCsv(3000));
    SplitPlan plan = makePlan(*data, foldsOf(3));
};

class PlantedModel : public Planted, public testing::WithParamInterface<const char*> {};

TEST_P(PlantedModel, ImportanceFindsTheCausesAndNotTheNoise) {
    std::size_t updates = 0;
    const Importance importance = measureImportance(*data, plan, parseEntry(GetParam()), {},
                                                    [&](const Importance&) { ++updates; });
    EXPECT_EQ(updates, 3U);
    ASSERT_EQ(importance.size(), 6U) << "encoded columns are gathered";
    EXPECT_THAT((std::array{importance[0].column, importance[1].column}),
                UnorderedElementsAre("risk", "channel"));
    EXPECT_GT(importance[1].drop.mean, 0.2);
    EXPECT_LT(importance[2].drop.mean, 0.05);
}

TEST_P(PlantedModel, ReasonsAddUpToTheScoreShownAndNameTheCauses) {
    const Comparison comparison = comparisonOf(data, {GetParam()});
    const Standing& standing = comparison.standings[0];
    const ScoredRow top = standing.tuning->tested->ranked.front();
    const PredictorPtr fitted =
        fitSplit(*data, plan, splitTesting(*data, plan, top.row), standing.result.entry);
    const RowExplanation why = explainRow(*fitted, data->features, top.row);
    EXPECT_EQ(why.score, top.score);
    EXPECT_THAT(why.reasons.front().column, AnyOf("risk", "channel"));
    EXPECT_THAT(reasonSentence(why, data->wording), HasSubstr("risk = "));
    if (why.scale != ReasonScale::NoSum) {
        EXPECT_NEAR(why.scale == ReasonScale::Score ? why.total : 1 / (1 + std::exp(-why.total)),
                    why.score, 1e-6);
    }
}

INSTANTIATE_TEST_SUITE_P(Models, PlantedModel,
                         testing::Values("forest:trees=30", "xgboost:trees=30", "logistic", "svm",
                                         "handmade-weighted", "rules"));

void expectDropsOfAllHeldOutRows(const std::string& csv) {
    const auto data = datasetOf(csv);
    const SplitPlan plan = makePlan(*data, foldsOf(2));
    const Split& split = plan.splits[0];
    const PredictorPtr fitted = fitSplit(*data, plan, split, parseEntry("logistic"));
    const auto precisionOf = [&](std::span<const Feature> features) {
        return curveOf(fitted->score(features, split.test), split.test, data->labels)
            .areas()
            .averagePrecision;
    };
    std::vector<Row> order = firstRows(data->rows.size());
    Random(1).shuffle(order);
    for (const ColumnDrop& column : shuffleDrops(*data, *fitted, split.test, {}, {})) {
        std::vector<Feature> shuffled = data->features;
        for (Feature& feature : shuffled) {
            feature = feature.spec.column == column.column ? takeRows(feature, order) : feature;
        }
        EXPECT_NEAR(column.drop, precisionOf(data->features) - precisionOf(shuffled), 0.02)
            << column.column;
    }
}

TEST(Importance, OfASampleIsThatOfAllHeldOutRows) {
    expectDropsOfAllHeldOutRows(plantedCsv(120'000));
}

TEST(Importance, OfFewEasyNegativesIsThatOfAllWherePositivesAreCommon) {
    Random random(1);
    std::string csv = "strong,weak,noise,fraud\n";
    for (int row = 0; row < 60'000; ++row) {
        const double strong = random.normal();
        const double weak = random.normal();
        const double noise = random.normal();
        csv += fmt::format("{:.4f},{:.4f},{:.4f},{:d}\n", strong, weak, noise,
                           2 * strong + weak + random.normal() > 1.3);
    }
    expectDropsOfAllHeldOutRows(csv);
}

TEST(Reasons, ThoseThatTheSentenceCitesAreAmongThoseShown) {
    RowExplanation why{.scale = ReasonScale::Score, .total = 1};
    for (int place = 0; place < 12; ++place) {
        why.reasons.push_back({.contribution = place == 11 ? -0.01 : 1.0 / (place + 1),
                               .words = "x" + std::to_string(place)});
    }
    EXPECT_THAT(reasonSentence(why, {}), HasSubstr("despite x11"));
    const std::vector<bool> shown = leadingReasons(why, 8);
    EXPECT_TRUE(shown[11]);
    EXPECT_EQ(std::ranges::count(shown, true), 8);
}

TEST_F(Planted, NeighboursAreTrainingRowsWithTheirLabels) {
    const Split& split = plan.splits[0];
    for (const char* entry : {"knn", "knn:balance=smote"}) {
        const RowExplanation why = explainRow(*fitSplit(*data, plan, split, parseEntry(entry)),
                                              data->features, split.test[0]);
        ASSERT_EQ(why.neighbours.size(), 5U);
        for (const Neighbour& neighbour : why.neighbours) {
            EXPECT_FALSE(std::ranges::binary_search(split.test, neighbour.row));
            EXPECT_EQ(neighbour.positive, data->labels[neighbour.row] == 1);
        }
    }
}

TEST_F(Planted, ARowThatWasNeverTestedSaysSo) {
    const SplitPlan holdOut = makePlan(*data, {.protocol = Protocol::HoldOut});
    EXPECT_THAT(
        inputErrorOf([&] { return splitTesting(*data, holdOut, holdOut.splits[0].train()[0]); }),
        HasSubstr("never tested"));
}

TEST_F(Planted, TheTopFeaturesAreTheCauses) {
    std::vector<std::string> columns;
    for (const FeatureSpec& spec :
         fitSplit(*data, plan, plan.splits[0], parseEntry("forest:trees=20:top=2"))->features()) {
        columns.push_back(spec.column);
    }
    EXPECT_THAT(columns, UnorderedElementsAre("risk", "channel"));
}

TEST_F(Planted, TheScoreMovesWithACauseAndNotWithNoise) {
    const PredictorPtr fitted =
        fitSplit(*data, plan, plan.splits[0], parseEntry("forest:trees=30"));
    const Overview overview = summarize(*data);
    const auto swing = [&](std::size_t feature) {
        const auto [low, high] =
            std::ranges::minmax(measureResponse(*data, *fitted, plan.splits[0].test, feature,
                                                overview.facets[feature], {})
                                    .positives);
        return high - low;
    };
    EXPECT_LT(swing(0), 0.2);
    EXPECT_GT(swing(1), 0.5);
    EXPECT_GT(swing(3), 0.4);
}

TEST_F(Planted, RulesNameTheCauses) {
    const Learned rules = showLearned(allRowsSplitter(*data, 1), parseEntry("rules"));
    EXPECT_THAT(rules.table.at(1).at(0),
                testing::AllOf(HasSubstr("risk at least 1 "), HasSubstr("channel is web")));
    EXPECT_THAT(rules.text, Not(AnyOf(HasSubstr("noise"), HasSubstr("shop"), HasSubstr("amount"))));
    EXPECT_THAT(rules.text, HasSubstr("channel is web"));
    EXPECT_THAT(rules.sentence, HasSubstr("come from the training rows"));
}

TEST(TreeTop, NamesEachBranchWithARoundCutAndCountsItsRows) {
    const auto data = datasetOf("x,kind,fraud\n1.25,a,0\n2.25,b,0\n3.25,a,0\n4.25,b,0\n4.75,b,0\n"
                                "5.25,a,0\n6.25,b,1\n7.25,b,1\n8.25,a,0\n9.25,b,1\n");
    const Learned learned = showLearned(allRowsSplitter(*data, 1), parseEntry("cart"));
    std::vector<std::string> lines;
    lines.reserve(learned.tree.size());
    for (const TreeBranch& branch : learned.tree) {
        lines.push_back(fmt::format("{} > {}: {}/{}", learned.tree[branch.parent].answer,
                                    branch.answer, branch.positives, branch.rows));
    }
    EXPECT_THAT(lines, UnorderedElementsAre(" > : 3/10", " > x below 6: 0/6",
                                            " > x at least 6: 3/4", "x at least 6 > kind is a: 0/1",
                                            "x at least 6 > kind is not a: 3/3"));
}

TEST_F(Planted, TheSummaryIsTheMeanOfEachRowsReasons) {
    const PredictorPtr fitted = fitSplit(*data, plan, plan.splits[0], parseEntry("cart"), {});
    const std::span<const Row> rows = plan.splits[0].test;
    std::map<std::string, std::array<double, 2>> sums;
    for (const Row row : rows) {
        for (const Reason& reason : explainRow(*fitted, *data, row).reasons) {
            sums[reason.column][data->labels[row]] += std::abs(reason.contribution);
        }
    }
    const ReasonSummary summary = summariseReasons(*fitted, *data, rows, rows.size());
    ASSERT_EQ(summary.columns.size(), sums.size());
    const double positives = plan.splits[0].testPositives;
    for (const ColumnWeight& column : summary.columns) {
        EXPECT_NEAR(column.weight[1], sums[column.column][1] / positives, 1e-9);
        EXPECT_NEAR(column.weight[0], sums[column.column][0] / (rows.size() - positives), 1e-9);
    }
}

TEST_F(Planted, TheSummaryOfEveryTreeModelLeadsWithTheCauses) {
    for (const char* model : {"cart", "bagging:trees=5", "forest:trees=10", "extra-trees:trees=10",
                              "boosting", "xgboost"}) {
        ASSERT_TRUE(canShowLearned(parseEntry(model)));
        const std::vector<ColumnWeight> columns =
            showLearned(allRowsSplitter(*data, 1), parseEntry(model)).reasons.value().columns;
        EXPECT_THAT((std::array{columns[0].column + " " + columns[0].raisesWhen(),
                                columns[1].column + " " + columns[1].raisesWhen()}),
                    UnorderedElementsAre("risk high", "channel "))
            << model;
    }
}

TEST(Handmade, ShowsItsMeansAndVotes) {
    const Learned learned =
        showLearned(allRowsSplitter(*datasetOf("x,fraud\n1.5,0\n2.5,0\n9.5,1\n10.5,1\n"), 1),
                    parseEntry("handmade"));
    EXPECT_THAT(learned.table.at(1), testing::ElementsAre("x", "2", "6", "10", "above"));
    EXPECT_THAT(learned.votes->positives, testing::ElementsAre(0, 2));
    EXPECT_THAT(learned.votes->negatives, testing::ElementsAre(2, 0));
}

TEST(Unusual, RanksAnOutlierFirstWithoutLabels) {
    const auto data = datasetOf(plantedCsv(200) + "40,-30,25,web,s1,9000,0\n",
                                {.label = "", .ignore = {"fraud"}});
    ASSERT_FALSE(data->hasLabel());
    EXPECT_EQ(findUnusual(*data, 1).ranked.rows.front(), 200U);
}

TEST(RowLists, FollowTheThresholdAndSortWithTheirScores) {
    const auto data = datasetOf("fraud,score,amount\n1,.9,5\n1,.2,7\n0,.8,1\n1,.3,70\n0,.1,2\n");
    const TestedRows tested = testedScores(*data);
    const RowList missed =
        listOf(data->table,
               rowsWithOutcome(*data, tune(*data, std::make_shared<const TestedRows>(tested), {}),
                               {.8}, Outcome::Missed));
    const RowList cheapestFirst = arrange(missed, "", {RowOrder::Key::Column, 2, false});
    EXPECT_THAT(cheapestFirst.rows, testing::ElementsAre(1, 3));
    EXPECT_THAT(cheapestFirst.scores, testing::ElementsAre(.2, .3));
    EXPECT_THAT(arrange(missed, "amount > 10", {}).rows, testing::ElementsAre(3));
    EXPECT_EQ(rowsWithOutcome(*data, tune(*data, std::make_shared<const TestedRows>(tested), {}),
                              {.8}, Outcome::FalseAlarm)
                  .size(),
              1U);
}

} // namespace
} // namespace fraudlens::test
