#include "core/learn/trees/tree_specs.h"

#include "core/learn/trees/forest.h"

#include <nlohmann/json.hpp>

#include <limits>

namespace fraudlens {
namespace {

class ForestModel final : public Model {
public:
    explicit ForestModel(std::vector<trees::Tree> grown) : trees_(std::move(grown)) {}

    [[nodiscard]] std::span<const trees::Tree> grown() const { return trees_; }

    [[nodiscard]] std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                            const std::stop_token& stop) const override {
        return trees::scoreForest(trees_, matrix, rows, stop);
    }
    [[nodiscard]] ChangedScores scoreChanged(const Matrix& matrix,
                                             std::span<const ColumnChange> changes,
                                             const std::stop_token& stop) const override {
        return trees::scoreChangedForest(trees_, matrix, changes, stop);
    }

    [[nodiscard]] std::vector<Reasons> explainRows(const Matrix& matrix, std::span<const Row> rows,
                                                   const std::stop_token& stop) const override {
        return trees::explainForest(trees_, matrix, rows, stop);
    }
    [[nodiscard]] std::optional<std::string>
    formula(std::span<const std::string> columns) const override {
        return trees::forestFormula(trees_, columns);
    }

    [[nodiscard]] nlohmann::json save() const override { return trees::saveForest(trees_); }

private:
    std::vector<trees::Tree> trees_;
};

class ForestLearner final : public Learner {
public:
    explicit ForestLearner(const trees::ForestSettings& settings) : settings_(settings) {}

    [[nodiscard]] std::unique_ptr<Model> fit(const TrainingView& view, std::uint64_t seed,
                                             const std::stop_token& stop) const override {
        return std::make_unique<ForestModel>(trees::growForest(view, settings_, seed, stop));
    }

private:
    trees::ForestSettings settings_;
};

SettingSpec treeCountSetting() {
    return {"trees", "Trees", "More trees give steadier scores and take longer.", 100, 1, 10'000};
}

SettingSpec treeDepthSetting() {
    return {"depth", "Depth", "The most questions in a row. 0 is unlimited.", 0, 0, 1'000};
}

SettingSpec treeFeaturesSetting() {
    return {"features",
            "Features per split",
            "How many features each split chooses from. 0 is the square root of their number.",
            0,
            0,
            10'000};
}

/// `fixed` holds whatever the spec has no setting for.
ModelSpec completeTreeSpec(ModelSpec spec, const trees::ForestSettings& fixed) {

    spec.makeLearner = [fixed](const Settings& given) {
        const auto valueOr = [&](std::string_view name, std::size_t otherwise) {
            const auto found = given.find(name);
            return found == given.end() ? otherwise : static_cast<std::size_t>(found->second);
        };
        trees::ForestSettings settings = fixed;
        settings.trees = valueOr("trees", fixed.trees);
        settings.maxDepth = valueOr("depth", fixed.maxDepth);
        settings.featuresPerNode = valueOr("features", fixed.featuresPerNode);
        return std::make_unique<ForestLearner>(settings);
    };
    spec.load = [](const nlohmann::json& data, std::size_t columnCount) {
        return std::make_unique<ForestModel>(trees::loadForest(data, columnCount));
    };
    return spec;
}

constexpr std::size_t everyFeature = std::numeric_limits<std::size_t>::max();

} // namespace

std::span<const trees::Tree> treesOf(const Model& model) {
    return dynamic_cast<const ForestModel&>(model).grown();
}

ModelSpec cartSpec() {
    return completeTreeSpec({.id = "cart",
                             .name = "Decision tree",
                             .description = "One tree of yes-or-no questions about the features.",
                             .settings = {treeDepthSetting()}},
                            {.featuresPerNode = everyFeature});
}

ModelSpec baggingSpec() {
    return completeTreeSpec(
        {.id = "bagging",
         .name = "Bagging",
         .description = "Many trees vote, each grown on a resample of the rows.",
         .settings = {treeCountSetting(), treeDepthSetting()}},
        {.featuresPerNode = everyFeature, .bootstrap = true});
}

ModelSpec forestSpec() {
    return completeTreeSpec(
        {.id = "forest",
         .name = "Random forest",
         .description = "Bagging in which each split chooses from a few random features.",
         .settings = {treeCountSetting(), treeDepthSetting(), treeFeaturesSetting()}},
        {.bootstrap = true});
}

ModelSpec extraTreesSpec() {
    return completeTreeSpec(
        {.id = "extra-trees",
         .name = "Extra trees",
         .description = "Many trees vote, each split being the best of a few random cuts.",
         .settings = {treeCountSetting(), treeDepthSetting(), treeFeaturesSetting()}},
        {.randomCuts = true});
}

} // namespace fraudlens
