#include "core/metrics/confusion.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

std::optional<Interval> wilson(double hits, double trials) {
    if (trials <= 0) {
        return std::nullopt;
    }
    constexpr double z = 1.959963984540054;
    const double centre = hits + z * z / 2;
    const double reach = z * std::sqrt(hits * (trials - hits) / trials + z * z / 4);
    const double scale = trials + z * z;
    return Interval{hits == 0 ? 0 : (centre - reach) / scale,
                    hits == trials ? 1 : (centre + reach) / scale};
}

} // namespace

std::optional<Interval> Confusion::precisionInterval() const {
    const auto seen = wilson(tp, tp + fp / negativeWeight);
    if (!seen) {
        return std::nullopt;
    }
    const auto reweigh = [&](double share) {
        return share / (share + (1 - share) * negativeWeight);
    };
    return Interval{reweigh(seen->low), reweigh(seen->high)};
}

std::optional<Interval> Confusion::recallInterval() const {
    return wilson(tp, positives());
}

void Confusion::add(bool positive, bool alert, double amount) {
    if (positive) {
        (alert ? tp : fn) += 1;
        amountCaught += alert ? savedAmount(amount) : 0;
    } else {
        (alert ? fp : tn) += negativeWeight;
    }
}

} // namespace fraudlens
