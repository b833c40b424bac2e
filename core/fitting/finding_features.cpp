#include "core/fitting/finding_features.h"

#include "core/fitting/feature_search.h"
#include "core/fitting/found_predictor.h"
#include "core/fitting/inner_trials.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

/// Undoes `takeRows`; the other rows of the table are missing.
Feature putBack(Feature some, std::span<const Row> rows, std::size_t tableRows) {
    struct Values {
        std::vector<double> numbers;
        std::vector<std::uint32_t> codes;
        std::shared_ptr<const void> levelsOwner;
    };
    const auto values = std::make_shared<Values>(Values{.levelsOwner = some.owner});
    const auto put = [&](auto from, auto& to, auto missing) {
        to.assign(from.empty() ? 0 : tableRows, missing);
        for (std::size_t place = 0; place < from.size(); ++place) {
            to[rows[place]] = from[place];
        }
    };
    put(some.numbers, values->numbers, std::nan(""));
    put(some.codes, values->codes, missingCode);
    some.numbers = values->numbers;
    some.codes = values->codes;
    some.missing += tableRows - rows.size();
    some.owner = values;
    return some;
}

class FeatureFinder {
public:
    FeatureFinder(const Fitting& fitting, const InnerTrials& trials)
        : fitting_(fitting), trials_(trials),
          features_(fitting.features.begin(), fitting.features.end()),
          scores_(trials.scoresOf(*quickModel())) {
        tryAdding(fitting.spares);
        std::vector<std::uint8_t> labels(trials.tested().size());
        std::ranges::transform(trials.tested(), labels.begin(),
                               [&](Row row) { return fitting.data().labels[row]; });
        FeatureSearch search(takeRows(features_, trials.tested()), labels, fitting.stop);
        for (const auto kind : {&FeatureSearch::againstUsual, &FeatureSearch::arithmetic,
                                &FeatureSearch::categories, &FeatureSearch::ofCodes}) {
            search.setScores(scores_);
            tryFound((search.*kind)());
        }
    }

    [[nodiscard]] const std::vector<Feature>& features() const { return features_; }
    [[nodiscard]] const std::vector<FoundFeature>& found() const { return found_; }

private:
    void tryFound(std::vector<FoundFeature> proposed) {
        // A column of the user's may have such a name.
        std::erase_if(proposed, [&](const FoundFeature& one) {
            return std::ranges::count(fitting_.features, one.spec().name,
                                      [](const Feature& other) { return other.spec.column; }) > 0;
        });
        std::vector<Feature> made(proposed.size());
        parallelFor(proposed.size(), [&](std::size_t place) {
            // The table may hold far more rows than this fit, such as those without a label.
            const std::vector<FeatureSpec> sources = proposed[place].sources();
            std::vector<Feature> own;
            for (const Feature& feature : features_) {
                if (std::ranges::count(sources, feature.spec) > 0) {
                    own.push_back(takeRows(feature, fitting_.rows));
                }
            }
            proposed[place].learn(own, firstRows(fitting_.rows.size()));
            made[place] = putBack(proposed[place].madeFrom(own), fitting_.rows,
                                  rowCountOf(features_.front()));
        });
        if (tryAdding(made)) {
            found_.insert(found_.end(), proposed.begin(), proposed.end());
        }
    }

    bool tryAdding(std::span<const Feature> more) {
        if (more.empty()) {
            return false;
        }
        std::vector<Feature> all = features_;
        all.insert(all.end(), more.begin(), more.end());
        std::vector<double> scores = trials_.scoresOf(*quickModel(), all);

        if (!trials_.gainOf(scores, scores_).isClear()) {
            return false;
        }
        features_ = std::move(all);
        scores_ = std::move(scores);
        return true;
    }

    const Fitting& fitting_;
    const InnerTrials& trials_;
    std::vector<Feature> features_;
    std::vector<double> scores_; ///< Held out, with those features.
    std::vector<FoundFeature> found_;
};

class FindingFeatures final : public Recipe {
public:
    explicit FindingFeatures(RecipePtr inner) : inner_(std::move(inner)) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        const InnerTrials trials(fitting);
        if (fitting.features.empty() || !trials.canJudge()) {
            return inner_->fit(fitting);
        }
        const FeatureFinder finder(fitting, trials);
        return afterFound(finder.found(), inner_->fit(fitting.withFeatures(finder.features())));
    }

private:
    RecipePtr inner_;
};

} // namespace

RecipePtr findingFeatures(RecipePtr inner) {
    return std::make_shared<const FindingFeatures>(std::move(inner));
}

} // namespace fraudlens
