#include "core/learn/common/specs.h"
#include "core/learn/trees/forest.h"
#include "core/learn/xgboost/booster.h"

#include <nlohmann/json.hpp>

namespace fraudlens {
namespace {

std::unique_ptr<Learner> makeBoostedLearner(const Settings& settings) {
    const boosting::BoostSettings chosen{static_cast<std::size_t>(settings.at("trees")),
                                         static_cast<std::size_t>(settings.at("depth")),
                                         settings.at("rate")};
    return learnerFrom(
        [=](const TrainingView& view, std::uint64_t seed, const std::stop_token& stop) {
            return trees::makeBoostedModel(boosting::boost(view, chosen, seed, stop));
        });
}

} // namespace

ModelSpec xgboostSpec() {
    return {
        .id = "xgboost",
        .name = "XGBoost",
        .description = "Boosted trees from the XGBoost library, as a reference.",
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
        .load = trees::loadBoostedModel};
}

} // namespace fraudlens
