#include "core/fitting/feature_subsets.h"

#include <algorithm>

namespace fraudlens {
namespace {

class WithoutFeatures final : public Recipe {
public:
    WithoutFeatures(RecipePtr inner, FeatureNames names)
        : inner_(std::move(inner)), names_(std::move(names)) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        std::vector<Feature> kept;
        std::ranges::copy_if(fitting.features, std::back_inserter(kept),
                             [&](const Feature& one) { return !names_.contains(one.spec.name); });
        return inner_->fit(fitting.withFeatures(kept));
    }

private:
    RecipePtr inner_;
    FeatureNames names_;
};

} // namespace

RecipePtr withoutFeatures(RecipePtr inner, FeatureNames names) {
    return std::make_shared<const WithoutFeatures>(std::move(inner), std::move(names));
}

} // namespace fraudlens
