#include "core/base/error.h"
#include "core/learn/trees/tree_specs.h"
#include "tests/core/learn/trees/plain_forest.h"
#include "tests/core/learn/trees/tables.h"
#include "tests/support/reasons.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace fraudlens::test {
namespace {

using nlohmann::json;

std::vector<ModelSpec> treeSpecs() {
    return {cartSpec(), baggingSpec(), forestSpec(), extraTreesSpec()};
}

std::unique_ptr<Model> fitSpec(const ModelSpec& spec, const TreeTable& table,
                               Settings settings = {}) {
    for (const SettingSpec& setting : spec.settings) {
        settings.emplace(setting.name, setting.defaultValue);
    }
    return spec.makeLearner(settings)->fit(table.view(), 1, {});
}

std::unique_ptr<Model> reload(const Model& model, const TreeTable& table) {
    return forestSpec().load(json::parse(model.save().dump()), table.matrix.size());
}

double totalOf(const Reasons& reasons) {
    return std::accumulate(reasons.contributions.begin(), reasons.contributions.end(),
                           reasons.base);
}

TEST(TreeModels, KeepCloseValuesApartAlsoAfterLoading) {
    for (const std::vector<double>& values : {std::vector{1700000000.0, 1700000030.0},
                                              {1.0000000000000002, 1.0000000000000004},
                                              {-1.7e308, 1.7e308}}) {
        const TreeTable table = treeTable({values}, {0, 1});
        for (const ModelSpec& spec : {cartSpec(), extraTreesSpec()}) {
            const auto model = fitSpec(spec, table);
            EXPECT_EQ(model->score(table.matrix, table.rows, {}), (std::vector<double>{0, 1}));
            EXPECT_EQ(reload(*model, table)->score(table.matrix, table.rows, {}),
                      (std::vector<double>{0, 1}));
        }
    }
}

TEST(TreeModels, ScoreALeafByItsWeightedShareOfPositives) {
    TreeTable table = treeTable({{7, 7, 7, 7}}, {0, 0, 0, 1});
    EXPECT_EQ(fitSpec(cartSpec(), table)->score(table.matrix, table.rows, {})[0], 0.25);
    table.classWeights = {2, 6};
    EXPECT_EQ(fitSpec(cartSpec(), table)->score(table.matrix, table.rows, {})[0], 0.5);
}

TEST(TreeModels, FollowTheirDefinitionsAndSettings) {
    const TreeTable table = overlappingTable(300, 9);
    const auto saved = [&](const trees::ForestSettings& settings) {
        return trees::saveForest(trees::growForest(table.view(), settings, 1, {}));
    };
    for (std::size_t kind = 0; kind < 4; ++kind) {
        EXPECT_TRUE(fitSpec(treeSpecs()[kind], table)->save() ==
                    saved(everyKindOfForest(100)[kind]));
    }
    EXPECT_EQ(fitSpec(forestSpec(), table, {{"trees", 3}, {"depth", 2}, {"features", 7}})->save(),
              saved({.trees = 3, .featuresPerNode = 7, .maxDepth = 2, .bootstrap = true}));
}

TEST(TreeModels, LoadToTheSameScoresAndReasons) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const TreeTable table = awkwardTable(seed, 300, 5);
        for (const ModelSpec& spec : treeSpecs()) {
            const auto model = fitSpec(spec, table, {{"trees", 3}});
            const auto loaded = reload(*model, table);
            EXPECT_EQ(loaded->score(table.matrix, table.allRows(), {}),
                      model->score(table.matrix, table.allRows(), {}));
            EXPECT_EQ(reasonsOf(*loaded, table.matrix, 1).contributions,
                      reasonsOf(*model, table.matrix, 1).contributions);
        }
    }
}

TEST(TreeModels, RefuseDamagedData) {
    const auto load = [](const json& data) { return cartSpec().load(data, 2); };
    const auto one = [](const json& features, const json& values, const json& covers) {
        const json tree{{"features", features}, {"values", values}, {"covers", covers}};
        return json{{"trees", json::array({tree})}};
    };
    const double infinity = std::numeric_limits<double>::infinity();
    EXPECT_NO_THROW(load(one({1, -1, -1}, {5, 0, 1}, {1, 1})));
    for (const json& damaged : {
             json(),
             json(3),
             json{{"trees", json::array()}},
             json{{"trees", {1, 2}}},
             one(json::array(), json::array(), json::array()),
             one({2, -1, -1}, {5, 0, 1}, {1, 1}),
             one({-2, -1, -1}, {5, 0, 1}, {1, 1}),
             one({0.5, -1, -1}, {5, 0, 1}, {1, 1}),
             one({"1", -1, -1}, {5, 0, 1}, {1, 1}),
             one({-1, 1, -1}, {0, 5, 1}, {1, 1}),
             one({1, 1, -1}, {5, 0, 1}, {1, 1}),
             one({1, -1, -1}, {5, 0}, {1, 1}),
             one({1, -1, -1}, {5, 0, 1}, {1, 1, 1}),
             one({1, -1, -1}, {infinity, 0, 1}, {1, 1}),
             one({1, -1, -1}, {nullptr, 0, 1}, {1, 1}),
             one({1, -1, -1}, {5, 0, 1.5}, {1, 1}),
             one({1, -1, -1}, {5, -0.1, 1}, {1, 1}),
             one({1, -1, -1}, {5, 0, 1}, {0, 1}),
             one({1, -1, -1}, {5, 0, 1}, {1e308, 1e308}),
         }) {
        EXPECT_THROW(load(damaged), InputError) << damaged;
    }
}

TEST(TreeModels, GrowAsDeepAsTheRowsAreMany) {
    std::vector<double> values(3000);
    std::iota(values.begin(), values.end(), 0);
    std::vector<std::uint8_t> labels(values.size());
    for (std::size_t row = 1; row < labels.size(); row += 2) {
        labels[row] = 1;
    }
    const TreeTable table = treeTable({values}, labels);
    EXPECT_EQ(fitSpec(cartSpec(), table)->score(table.matrix, table.rows, {}),
              std::vector<double>(labels.begin(), labels.end()));
}

TEST(TreeModels, SurviveAVeryDeepTree) {
    constexpr int depth = 300'000;
    std::vector<trees::Tree> forest(1);
    trees::Tree& tree = forest[0];
    for (std::uint32_t node = 0, level = 0; level < depth; ++level) {
        node = tree.branch(node, level % 2, level) + 1;
        tree.nodes[node - 1].value = level % 3 / 4.0;
        tree.nodes[node].value = 1;
        tree.covers[node - 1] = tree.covers[node] = 1;
    }
    tree.finish();
    const TreeTable table = treeTable({{depth}, {depth}}, {1});
    const auto model = cartSpec().load(trees::saveForest(forest), 2);
    EXPECT_EQ(model->score(table.matrix, std::vector<Row>(300), {}), std::vector<double>(300, 1));
    EXPECT_NEAR(totalOf(reasonsOf(*model, table.matrix, 0)), 1, 1e-9);
}

TEST(TreeReasons, AreTheShapleyValues) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const TreeTable table = awkwardTable(seed, 120, 1 + seed % 8);
        for (const trees::ForestSettings& settings : everyKindOfForest(3)) {
            const auto forest = trees::growForest(table.view(), settings, seed, {});
            const std::vector<Row> rows = firstRows(5);
            const std::vector<Reasons> all = trees::explainForest(forest, table.matrix, rows, {});
            const auto row = static_cast<Row>(seed % 5);
            const Reasons& reasons = all[row];
            const std::vector<double> plain = plainShapley(forest, table.matrix, row);
            EXPECT_EQ(reasons.scale, ReasonScale::Score);
            EXPECT_NEAR(reasons.base, plain.back(), 1e-12);
            ASSERT_EQ(reasons.contributions.size(), table.matrix.size());
            for (std::size_t feature = 0; feature < table.matrix.size(); ++feature) {
                EXPECT_NEAR(reasons.contributions[feature], plain[feature], 1e-12) << seed;
            }
            EXPECT_EQ(trees::explainForest(forest, table.matrix, {&row, 1}, {})[0].contributions,
                      reasons.contributions);
        }
    }
}

TEST(TreeReasons, AddUpToTheScoreWithManyFeatures) {
    for (const std::size_t features : {30, 400}) {
        const TreeTable table = overlappingTable(2000, features);
        const auto model = fitSpec(extraTreesSpec(), table, {{"trees", 5}, {"features", 1}});
        const std::vector<double> scores = model->score(table.matrix, table.allRows(), {});
        for (Row row = 0; row < 10; ++row) {
            EXPECT_NEAR(totalOf(reasonsOf(*model, table.matrix, row)), scores[row], 1e-11);
        }
    }
}

} // namespace
} // namespace fraudlens::test
