#include "core/fitting/best_of.h"

#include "core/base/parallel.h"
#include "core/fitting/inner_trials.h"

namespace fraudlens {
namespace {

class BestOf final : public Recipe {
public:
    BestOf(std::vector<Variant> variants, RecipePtr inner, std::size_t unjudged)
        : variants_(std::move(variants)), inner_(std::move(inner)), unjudged_(unjudged) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        return variants_.at(variants_.size() > 1 ? choose(fitting) : 0)(inner_)->fit(fitting);
    }

private:
    [[nodiscard]] std::size_t choose(const Fitting& fitting) const {
        const InnerTrials trials(fitting);
        if (!trials.canJudge()) {
            return unjudged_;
        }
        std::vector<std::vector<double>> scores(variants_.size());
        parallelFor(scores.size(), [&](std::size_t place) {
            scores[place] = trials.scoresOf(*variants_[place](quickModel()));
        });
        std::size_t best = 0;
        for (std::size_t place = 1; place < scores.size(); ++place) {
            best = trials.gainOf(scores[place], scores[best]).isClear() ? place : best;
        }
        return best;
    }

    std::vector<Variant> variants_;
    RecipePtr inner_;
    std::size_t unjudged_;
};

} // namespace

RecipePtr bestOf(std::vector<Variant> variants, RecipePtr inner, std::size_t unjudged) {
    return std::make_shared<const BestOf>(std::move(variants), std::move(inner), unjudged);
}

} // namespace fraudlens
