#include "core/learn/common/linear_score.h"
#include "core/learn/common/saved.h"
#include "core/learn/common/specs.h"
#include "core/learn/trees/forest.h"
#include "core/learn/xgboost/booster.h"

#include <nlohmann/json.hpp>

namespace fraudlens {
namespace {

/// Holds each leaf's log-odds moved from [-1, 1] into [0, 1]. The trees are then an ordinary
/// forest to score, explain, save and load, and the forest's score rises in step with the log-odds.
class BoostedModel final : public Model {
public:
    BoostedModel(double base, std::vector<trees::Tree> forest)
        : base_(base), forest_(std::move(forest)) {}

    [[nodiscard]] std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                            const std::stop_token& stop) const override {
        std::vector<double> scores = trees::scoreForest(forest_, matrix, rows, stop);
        for (double& score : scores) {
            score = sigmoid(logOddsOf(score));
        }
        return scores;
    }

    [[nodiscard]] Reasons explain(const Matrix& matrix, Row row) const override {
        Reasons reasons = trees::explainForest(forest_, matrix, row);
        reasons.scale = ReasonScale::LogOdds;
        reasons.base = logOddsOf(reasons.base);
        for (double& contribution : reasons.contributions) {
            contribution *= 2.0 * forest_.size();
        }
        return reasons;
    }

    [[nodiscard]] nlohmann::json save() const override {
        nlohmann::json data = trees::saveForest(forest_);
        data["base"] = base_;
        return data;
    }

private:
    [[nodiscard]] double logOddsOf(double forestScore) const {
        return base_ + (2 * forestScore - 1) * forest_.size();
    }

    double base_;
    std::vector<trees::Tree> forest_;
};

std::unique_ptr<Learner> makeBoostedLearner(const Settings& settings) {
    const boosting::BoostSettings chosen{static_cast<std::size_t>(settings.at("trees")),
                                         static_cast<std::size_t>(settings.at("depth")),
                                         settings.at("rate")};
    return learnerFrom(
        [=](const TrainingView& view, std::uint64_t seed, const std::stop_token& stop) {
            boosting::BoostedTrees boosted = boosting::boost(view, chosen, seed, stop);
            for (trees::Tree& tree : boosted.trees) {
                for (trees::Node& node : tree.nodes) {
                    node.value = node.isLeaf() ? (node.value + 1) / 2 : node.value;
                }
            }
            return std::make_unique<BoostedModel>(boosted.base, std::move(boosted.trees));
        });
}

std::unique_ptr<Model> loadBoosted(const nlohmann::json& data, std::size_t columnCount) {
    return std::make_unique<BoostedModel>(saved::number(data.at("base"), -1000, 1000),
                                          trees::loadForest(data, columnCount));
}

} // namespace

ModelSpec xgboostSpec() {
    return {
        .id = "xgboost",
        .name = "XGBoost",
        .description = "Small trees, each mending the mistakes of those before it.",
        .settings = {{.name = "trees",
                      .label = "Trees",
                      .help = "How many trees are grown, one after another.",
                      .defaultValue = 100,
                      .min = 1,
                      .max = 2000},
                     {.name = "depth",
                      .label = "Depth",
                      .help = "The most cuts from a tree's root to a leaf.",
                      .defaultValue = 6,
                      .min = 1,
                      .max = 12},
                     {.name = "rate",
                      .label = "Learning rate",
                      .help = "How much of each tree's correction is taken. Less needs more trees.",
                      .defaultValue = 0.1,
                      .min = 0.001,
                      .max = 1,
                      .whole = false}},
        .makeLearner = makeBoostedLearner,
        .load = loadBoosted};
}

} // namespace fraudlens
