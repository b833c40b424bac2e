#include "core/fitting/finding_features.h"

#include "core/base/parallel.h"
#include "core/fitting/feature_search.h"
#include "core/fitting/found_predictor.h"
#include "core/fitting/inner_trials.h"

#include <algorithm>

namespace fraudlens {
namespace {

/// The rows from which a feature on trial learns its table. By time they end where the trial's test
/// begins: a count that took in later rows would know what no saved model can.
std::vector<Row> rowsKnownOnTrial(const Fitting& fitting, const InnerTrials& trials) {
    std::vector<Row> rows(fitting.rows.begin(), fitting.rows.end());
    if (fitting.splitter.testsLaterRows()) {
        const auto timeOf = [&](Row row) { return fitting.data().times[row]; };
        const double testStart = timeOf(std::ranges::min(trials.tested(), {}, timeOf));
        std::erase_if(rows, [&](Row row) { return timeOf(row) >= testStart; });
    }
    return rows;
}

class FeatureFinder {
public:
    FeatureFinder(const Fitting& fitting, const InnerTrials& trials)
        : fitting_(fitting), trials_(trials), known_(rowsKnownOnTrial(fitting, trials)),
          features_(fitting.features.begin(), fitting.features.end()),
          scores_(trials.scoresOf(*quickModel())) {
        tryAdding(fitting.spares);
        std::vector<std::uint8_t> labels(trials.tested().size());
        std::ranges::transform(trials.tested(), labels.begin(),
                               [&](Row row) { return fitting.data().labels[row]; });
        FeatureSearch search(takeRows(features_, trials.tested()), labels, fitting.stop);
        search.setScores(scores_);
        for (const auto kind : {&FeatureSearch::againstUsual, &FeatureSearch::arithmetic,
                                &FeatureSearch::categories, &FeatureSearch::ofCodes}) {
            if (tryFound((search.*kind)())) {
                search.setScores(scores_);
            }
        }
        if (known_.size() < fitting.rows.size()) {
            learnFromAllRows();
        }
    }

    [[nodiscard]] const std::vector<Feature>& features() const { return features_; }
    [[nodiscard]] const std::vector<FoundFeature>& found() const { return found_; }

private:
    void learnFromAllRows() {
        features_.resize(features_.size() - found_.size());
        parallelFor(found_.size(),
                    [&](std::size_t place) { found_[place].learn(features_, fitting_.rows); });
        features_ = withFound(std::move(features_), found_);
    }

    bool tryFound(std::vector<FoundFeature> proposed) {
        // A column of the user's may have such a name.
        std::erase_if(proposed, [&](const FoundFeature& one) {
            return std::ranges::count(fitting_.features, one.spec().name,
                                      [](const Feature& other) { return other.spec.column; }) > 0;
        });
        std::vector<Feature> made(proposed.size());
        parallelFor(proposed.size(), [&](std::size_t place) {
            proposed[place].learn(features_, known_);
            made[place] = proposed[place].madeFrom(features_);
        });
        if (!tryAdding(made)) {
            return false;
        }
        found_.insert(found_.end(), proposed.begin(), proposed.end());
        return true;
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
    std::vector<Row> known_;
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
