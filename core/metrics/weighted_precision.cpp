#include "core/metrics/weighted_precision.h"

#include <array>

namespace fraudlens {

double weightedAveragePrecision(std::span<const ScoredRow> ranked,
                                std::span<const std::uint8_t> labels,
                                std::span<const double> weights, double tolerance) {
    std::array<double, 2> passed{};
    double counted = 0;
    double sum = 0;
    for (std::size_t place = 0; place < ranked.size(); ++place) {
        passed[labels[ranked[place].row]] += weights[ranked[place].row];
        if (passed[1] > counted && (place + 1 == ranked.size() ||
                                    ranked[place].score - ranked[place + 1].score > tolerance)) {
            sum += (passed[1] - counted) * passed[1] / (passed[0] + passed[1]);
            counted = passed[1];
        }
    }
    return counted > 0 ? sum / counted : 0;
}

} // namespace fraudlens
