#include "core/fitting/best_of.h"

#include "core/base/parallel.h"

#include <utility>

namespace fraudlens {

BestRecipe bestOf(const InnerTrials& trials, std::span<const RecipePtr> recipes,
                  std::vector<double> scoresOfFirst) {
    std::vector<std::vector<double>> scores(recipes.size());
    scores.at(0) = std::move(scoresOfFirst);
    parallelFor(scores.size(), [&](std::size_t place) {
        if (scores[place].empty()) {
            scores[place] = trials.scoresOf(*recipes[place]);
        }
    });
    std::size_t best = 0;
    for (std::size_t place = 1; place < scores.size(); ++place) {
        if (trials.gainOf(scores[place], scores[best]).isClear()) {
            best = place;
        }
    }
    return {best, std::move(scores[best])};
}

} // namespace fraudlens
