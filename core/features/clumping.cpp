#include "core/features/clumping.h"

#include <algorithm>
#include <utility>

namespace fraudlens {

double Clumping::squares(std::span<const Trial> trials, double share) {
    for (const Trial& trial : trials) {
        const std::uint32_t owner = owners_[trial.row];
        sums_.resize(std::max<std::size_t>(sums_.size(), std::size_t{owner} + 1));
        sums_[owner] += (trial.hit ? 1 : 0) - share;
    }
    double sum = 0;
    for (const Trial& trial : trials) {
        const double excess = std::exchange(sums_[owners_[trial.row]], 0);
        sum += excess * excess;
    }
    return sum;
}

double Clumping::ratio(std::span<const std::vector<Trial>> parts) {
    double count = 0;
    double hits = 0;
    for (const std::vector<Trial>& trials : parts) {
        count += trials.size();
        hits += std::ranges::count(trials, true, &Trial::hit);
    }
    // Trials that all agree show no spread; an owner's would then all turn together.
    const bool agree = hits == 0 || hits == count;
    const double share = agree ? 0.5 : hits / count;
    double sum = 0;
    for (const std::vector<Trial>& trials : parts) {
        sum += squares(trials, share);
    }
    return count > 0 ? std::max(1.0, sum / (count * share * (1 - share))) : 1;
}

} // namespace fraudlens
