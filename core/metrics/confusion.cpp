#include "core/metrics/confusion.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {

Interval wilsonInterval(double share, double trials) {
    constexpr double z = normalBound95;
    const double centre = share * trials + z * z / 2;
    const double reach = z * std::sqrt(trials * share * (1 - share) + z * z / 4);
    const double scale = trials + z * z;
    return {share == 0 ? 0 : (centre - reach) / scale, share == 1 ? 1 : (centre + reach) / scale};
}

std::optional<Interval> Confusion::precisionInterval() const {
    const double seen = tp + fp / negativeWeight;
    if (seen <= 0) {
        return std::nullopt;
    }
    const auto [low, high] = wilsonInterval(tp / seen, seen);
    return Interval{reweighted(low), reweighted(high)};
}

std::optional<Interval> Confusion::recallInterval() const {
    return positives() > 0 ? std::optional(wilsonInterval(recall(), positives())) : std::nullopt;
}

Confusion Confusion::blocksAlone() const {
    return {blockedTp,     blockedFp,     positives() - blockedTp, negatives() - blockedFp,
            amountBlocked, negativeWeight};
}

Confusion Confusion::withoutBlocks() const {
    return {tp - blockedTp, fp - blockedFp, fn, tn, amountCaught - amountBlocked, negativeWeight};
}

void Confusion::add(bool positive, Decision decision, double amount) {
    const bool alert = decision != Decision::Allow;
    const bool blocked = decision == Decision::Block;
    if (positive) {
        (alert ? tp : fn) += 1;
        amountCaught += alert ? savedAmount(amount) : 0;
        blockedTp += blocked ? 1 : 0;
        amountBlocked += blocked ? savedAmount(amount) : 0;
    } else {
        (alert ? fp : tn) += negativeWeight;
        blockedFp += blocked ? negativeWeight : 0;
    }
}

Confusion& Confusion::operator+=(const Confusion& more) {
    for (double Confusion::* const count :
         {&Confusion::tp, &Confusion::fp, &Confusion::fn, &Confusion::tn, &Confusion::amountCaught,
          &Confusion::blockedTp, &Confusion::blockedFp, &Confusion::amountBlocked}) {
        this->*count += more.*count;
    }
    return *this;
}

} // namespace fraudlens
