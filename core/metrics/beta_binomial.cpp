#include "core/metrics/beta_binomial.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace fraudlens {

BetaShare BetaShare::reweighted(double missWeight) const {
    const double odds = hits / (misses * missWeight);
    const double weightedHits = (1 + odds) / (1 / hits + 1 / misses);
    return {weightedHits, weightedHits / odds};
}

Interval BetaShare::predict(double trials) const {
    // More would narrow the interval by under a hundredth.
    constexpr double mostTrials = 20'000;
    const double count = trials > 1 ? std::round(std::min(trials, mostTrials)) : 1;
    // The chance of each number of hits, from its ratio to the one before; first as logarithms.
    std::vector<double> chances(static_cast<std::size_t>(count) + 1);
    for (std::size_t place = 1; place < chances.size(); ++place) {
        const auto before = static_cast<double>(place - 1);
        chances[place] = chances[place - 1] + std::log((count - before) / (before + 1)) +
                         std::log((before + hits) / (count - before - 1 + misses));
    }
    const double peak = std::ranges::max(chances);
    for (double& chance : chances) {
        chance = std::exp(chance - peak);
    }
    std::partial_sum(chances.begin(), chances.end(), chances.begin());
    const auto quantile = [&](double share) {
        const auto found = std::ranges::lower_bound(chances, share * chances.back());
        return static_cast<double>(found - chances.begin()) / count;
    };
    return {quantile(0.025), quantile(0.975)};
}

} // namespace fraudlens
