#include "core/fitting/top_columns.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/fitting/shuffle_drops.h"

#include <algorithm>
#include <set>

namespace fraudlens {
namespace {

class TopColumns final : public Recipe {
public:
    TopColumns(RecipePtr inner, std::size_t count) : inner_(std::move(inner)), count_(count) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        if (count_ >= fitting.features.size()) {
            return inner_->fit(fitting);
        }
        const std::set<std::string> chosen = chooseColumns(fitting);
        std::vector<Feature> features;
        std::ranges::copy_if(fitting.features, std::back_inserter(features),
                             [&](const Feature& one) { return chosen.contains(one.spec.column); });
        return inner_->fit(fitting.withFeatures(features));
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
        const PredictorPtr trial = inner_->fit(fitting.trialOn(split->train(), seed));
        std::vector<ColumnDrop> drops =
            shuffleDrops(fitting.data(), *trial, split->test, {.seed = seed}, fitting.stop);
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

RecipePtr withTopColumns(RecipePtr inner, std::size_t count) {
    return std::make_shared<const TopColumns>(std::move(inner), count);
}

} // namespace fraudlens
