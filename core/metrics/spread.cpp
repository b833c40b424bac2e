#include "core/metrics/spread.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fraudlens {
namespace {

/// P(|T| < √degrees · tan(angle)), by the finite series for whole degrees of freedom.
double studentWithin(double angle, std::size_t degrees) {
    const bool odd = degrees % 2 == 1;
    const double cosine = std::cos(angle);
    double sum = 0;
    double term = odd ? cosine : 1;
    for (std::size_t power = odd ? 1 : 0; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

} // namespace

Spread spreadOf(std::vector<double> folds) {
    if (folds.empty()) {
        return {};
    }
    const auto count = static_cast<double>(folds.size());
    const double mean = std::accumulate(folds.begin(), folds.end(), 0.0) / count;
    double squares = 0;
    for (const double value : folds) {
        squares += (value - mean) * (value - mean);
    }
    std::vector<double> sorted = folds;
    std::ranges::sort(sorted);
    const auto quantile = [&](double share) {
        const double place = share * (count - 1);
        const auto below = static_cast<std::size_t>(place);
        return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                         place - below);
    };
    return {std::move(folds), mean,           std::sqrt(squares / count),
            sorted.front(),   quantile(0.25), quantile(0.5),
            quantile(0.75),   sorted.back()};
}

double studentBound95(std::size_t degrees) {
    double low = 0;
    double high = std::numbers::pi / 2;
    for (int step = 0; step < 50; ++step) {
        const double middle = (low + high) / 2;
        (studentWithin(middle, degrees) < 0.95 ? low : high) = middle;
    }
    return std::sqrt(static_cast<double>(degrees)) * std::tan(low);
}

bool differ(std::span<const double> a, std::span<const double> b, double testToTrainRatio) {
    std::vector<double> differences(a.size());
    std::ranges::transform(a, b, differences.begin(), std::minus());
    const auto count = static_cast<double>(a.size());
    const Spread spread = spreadOf(std::move(differences));
    const double variance = spread.std * spread.std * count / (count - 1);
    return std::abs(spread.mean) >
           studentBound95(a.size() - 1) * std::sqrt(variance * (1 / count + testToTrainRatio));
}

} // namespace fraudlens
