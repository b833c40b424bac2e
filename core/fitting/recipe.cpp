#include "core/fitting/recipe.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/fitting/balancing.h"
#include "core/fitting/by_amount.h"
#include "core/fitting/in_time.h"
#include "core/fitting/shuffle_drops.h"
#include "core/fitting/training_view.h"
#include "core/learn/catalogue.h"

#include <algorithm>
#include <set>

namespace fraudlens {
namespace {

class Encoded final : public Recipe {
public:
    Encoded(std::shared_ptr<const Learner> learner, bool usesLabels)
        : learner_(std::move(learner)), usesLabels_(usesLabels) {}

    [[nodiscard]] Predictor fit(const Fitting& fitting) const override {
        if (fitting.features.empty()) {
            throw InputError(fitting.data().table->name +
                             " has no column that is switched on as a feature.");
        }
        TrainingView view = makeTrainingView(fitting, usesLabels_);
        std::shared_ptr<const Model> model = learner_->fit(view, fitting.seed, fitting.stop);
        return {std::move(view.inputs), std::move(model)};
    }

private:
    std::shared_ptr<const Learner> learner_;
    bool usesLabels_;
};

class TopColumns final : public Recipe {
public:
    TopColumns(RecipePtr inner, std::size_t count) : inner_(std::move(inner)), count_(count) {}

    [[nodiscard]] Predictor fit(const Fitting& fitting) const override {
        if (count_ >= fitting.features.size()) {
            return inner_->fit(fitting);
        }
        const std::set<std::string> chosen = chooseColumns(fitting);
        std::vector<Feature> features;
        std::ranges::copy_if(fitting.features, std::back_inserter(features),
                             [&](const Feature& one) { return chosen.contains(one.spec.column); });
        Fitting narrowed = fitting;
        narrowed.features = features;
        return inner_->fit(narrowed);
    }

private:
    [[nodiscard]] std::set<std::string> chooseColumns(const Fitting& fitting) const {
        const std::uint64_t seed = deriveSeed(fitting.seed, "top");
        const std::optional<Split> split =
            fitting.splitter.holdOut({fitting.rows.begin(), fitting.rows.end()}, 1.0 / 3, seed);
        if (!split) {
            throw InputError("The training rows hold too few " + fitting.data().wording.positives +
                             " to choose the top columns by.");
        }
        const Predictor trial = inner_->fit(
            {fitting.splitter, fitting.features, split->train(), seed, false, fitting.stop});
        std::vector<ColumnDrop> drops =
            shuffleDrops(fitting.data(), trial, split->test, {.seed = seed}, fitting.stop);
        std::ranges::stable_sort(drops, std::greater(), &ColumnDrop::drop);
        std::set<std::string> chosen;
        for (const ColumnDrop& drop : std::span(drops).first(std::min(drops.size(), count_))) {
            chosen.insert(drop.column);
        }
        return chosen;
    }

    RecipePtr inner_;
    std::size_t count_;
};

} // namespace

RecipePtr encoded(std::shared_ptr<const Learner> learner, bool usesLabels) {
    return std::make_shared<const Encoded>(std::move(learner), usesLabels);
}

RecipePtr withTopColumns(RecipePtr inner, std::size_t count) {
    return std::make_shared<const TopColumns>(std::move(inner), count);
}

RecipePtr recipeOf(const Entry& entry) {
    if (entry.isColumn()) {
        throw InputError(
            entry.isRule()
                ? "A rule cannot be fitted or explained as a model can."
                : "The scores in " + entry.scoreColumn +
                      " come from another tool, so there is no model here to fit or explain.");
    }
    const ModelSpec& spec = modelSpec(entry.model);
    RecipePtr recipe =
        encoded(balanced(spec.makeLearner(fullSettings(entry)), entry.balance), spec.usesLabels);
    recipe = entry.topFeatures == 0 ? recipe : withTopColumns(recipe, entry.topFeatures);
    return inTime(entry.byAmount ? byAmount(recipe) : recipe, {entry.history, spec.usesLabels});
}

} // namespace fraudlens
