#include "core/fitting/feature_subsets.h"

#include "core/base/random.h"
#include "core/fitting/inner_trials.h"
#include "core/table/separation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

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

/// Up to `most` of each class, ascending.
std::vector<Row> ofEachClass(const Fitting& fitting, std::size_t most) {
    std::vector<std::uint8_t> labels(fitting.rows.size());
    std::ranges::transform(fitting.rows, labels.begin(),
                           [&](Row row) { return fitting.data().labels[row]; });
    const ClassRows places = sampleClasses(labels, most);
    std::vector<Row> rows;
    std::ranges::merge(places[0], places[1], std::back_inserter(rows));
    std::ranges::transform(rows, rows.begin(), [&](Row place) { return fitting.rows[place]; });
    return rows;
}

/// For each feature, by how much its contributions lift the positives over the negatives.
std::vector<double> weightsInReasons(const Fitting& fitting) {
    constexpr std::size_t trained = 10'000;
    constexpr std::size_t explained = 200;
    const PredictorPtr model = quickModel()->fit(
        fitting.trialOn(ofEachClass(fitting, trained), deriveSeed(fitting.seed, "idle")));
    const std::vector<Row> rows = ofEachClass(fitting, explained);
    std::vector<double> weights(fitting.features.size());
    const std::vector<Reasons> reasons =
        model->explain(FeatureRows(fitting.features, rows), fitting.stop);
    const std::vector<std::uint8_t>& labels = fitting.data().labels;
    const auto positives =
        static_cast<double>(std::ranges::count(rows, 1, [&](Row row) { return labels[row]; }));
    for (std::size_t place = 0; place < rows.size(); ++place) {
        const double weight = labels[rows[place]] == 1
                                  ? 1 / positives
                                  : -1 / (static_cast<double>(rows.size()) - positives);
        std::ranges::transform(
            reasons[place].contributions, weights, weights.begin(),
            [&](double contribution, double sum) { return sum + weight * contribution; });
    }
    return weights;
}

class WithoutIdleFeatures final : public Recipe {
public:
    WithoutIdleFeatures(RecipePtr inner, FeatureNames candidates)
        : inner_(std::move(inner)), candidates_(std::move(candidates)) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        constexpr double idleShare = 0.025;
        const std::vector<double> weights = weightsInReasons(fitting);
        std::vector<Row> places = firstRows(weights.size());
        std::ranges::stable_sort(places, {}, [&](Row place) { return weights[place]; });
        double left = idleShare * std::accumulate(weights.begin(), weights.end(), 0.0);
        FeatureNames idle;
        for (const Row place : places) {
            const std::string& name = fitting.features[place].spec.name;
            if (candidates_.contains(name) && weights[place] < left) {
                left -= weights[place];
                idle.insert(name);
            }
        }
        return WithoutFeatures(inner_, std::move(idle)).fit(fitting);
    }

private:
    RecipePtr inner_;
    FeatureNames candidates_;
};

} // namespace

RecipePtr withoutFeatures(RecipePtr inner, FeatureNames names) {
    return std::make_shared<const WithoutFeatures>(std::move(inner), std::move(names));
}

RecipePtr withoutIdleFeatures(RecipePtr inner, FeatureNames candidates) {
    return std::make_shared<const WithoutIdleFeatures>(std::move(inner), std::move(candidates));
}

} // namespace fraudlens
