#include "core/fitting/catalogue.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/fitting/entry.h"
#include "core/fitting/expected_loss.h"
#include "core/fitting/finding_features.h"
#include "core/fitting/in_time.h"
#include "core/fitting/portfolio.h"
#include "core/fitting/single_model.h"
#include "core/fitting/top_columns.h"
#include "core/learn/catalogue.h"

#include <algorithm>
#include <fmt/format.h>

namespace fraudlens {
namespace {

/// Wraps a model in what any entry may ask of it.
RecipePtr withOptions(RecipePtr recipe, const Entry& entry) {
    if (entry.balance != Balance::None) {
        recipe = balanced(recipe, entry.balance);
    }
    if (findsFeatures(entry)) {
        recipe = findingFeatures(recipe);
    }
    if (entry.topFeatures != 0) {
        recipe = withTopColumns(recipe, entry.topFeatures);
    }
    if (entry.byAmount) {
        recipe = byAmount(recipe);
    }
    return inTime(recipe, {entry.history, entry.spec().usesLabels});
}

std::vector<SettingSpec> withFindingSetting(std::vector<SettingSpec> settings, bool byDefault) {
    settings.push_back({std::string(findSetting), "Find features",
                        "Try new features, such as ratios and pairs of categories. Keep those that "
                        "help on held-out rows.",
                        byDefault ? 1.0 : 0.0, 0, 1});
    return settings;
}

RecipeSpec autoSpec() {
    return {.id = "auto",
            .name = "Best blend",
            .description =
                "Fits several kinds of model and weighs them on rows that they did not see. "
                "Start here.",
            .group = learners().front().group,
            .settings = withFindingSetting(portfolioSettings(), true),
            .usesLabels = true,
            .usesWeights = true,
            .blends = true,
            .makeRecipe = [](const Entry& entry) {
                return withOptions(portfolioBlend(entry.settings), entry);
            }};
}

RecipeSpec specOfLearner(const ModelSpec& learner) {
    return {.id = learner.id,
            .name = learner.name,
            .description = learner.description,
            .group = learner.group,
            // Found features are tried with boosting, so they suit it.
            .settings = learner.id == "boosting" ? withFindingSetting(learner.settings, false)
                                                 : learner.settings,
            .usesLabels = learner.usesLabels,
            .usesWeights = learner.usesWeights,
            .keepsTrainingRows = learner.keepsTrainingRows,
            .makeRecipe = [&learner](const Entry& entry) {
                return withOptions(singleModel(learner, entry.settings), entry);
            }};
}

} // namespace

std::span<const RecipeSpec> catalogue() {
    static const std::vector<RecipeSpec> specs = [] {
        std::vector<RecipeSpec> all{autoSpec()};
        std::ranges::transform(learners(), std::back_inserter(all), specOfLearner);
        return all;
    }();
    return specs;
}

const RecipeSpec& modelSpec(std::string_view id) {
    std::vector<std::string> known;
    for (const RecipeSpec& spec : catalogue()) {
        if (spec.id == id) {
            return spec;
        }
        known.push_back(spec.id);
    }
    throw InputError(
        fmt::format("There is no model \"{}\". The models are {}.", id, formatList(known)));
}

} // namespace fraudlens
