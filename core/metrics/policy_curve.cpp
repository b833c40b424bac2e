#include "core/metrics/policy_curve.h"

namespace fraudlens {

Candidates candidatesOf(const ThresholdCurve& curve) {
    return {curve.size(), [curve](std::size_t index) { return curve.point(index); },
            curve.at(noAlertsThreshold)};
}

PolicyCurve::PolicyCurve(const ThresholdCurve& all, std::span<const ScoredRow> ranked,
                         std::span<const std::uint8_t> labels, std::span<const double> amounts,
                         const Rulings& rulings)
    : open_(all), blockable_(all), ruled_{.negativeWeight = all.negativeWeight()} {
    if (rulings.empty()) {
        return;
    }
    std::vector<ScoredRow> rows;
    rows.reserve(ranked.size());
    for (const ScoredRow& row : ranked) {
        const Ruling ruling = rulings.of(row.row);
        if (ruling) {
            ruled_.add(labels[row.row] != 0, *ruling, amounts.empty() ? 0 : amounts[row.row]);
        }
        if (!ruling || ruling == Decision::Review) {
            rows.push_back(row);
        }
    }
    const auto curveOfRows = [&] {
        return ThresholdCurve(rows, labels, amounts).withNegativeWeight(all.negativeWeight());
    };
    blockable_ = curveOfRows();
    const std::size_t referred =
        std::erase_if(rows, [&](const ScoredRow& row) { return rulings.of(row.row).has_value(); });
    open_ = referred == 0 ? blockable_ : curveOfRows();
}

Confusion PolicyCurve::combined(const Confusion& open, const Confusion& blocked) const {
    Confusion counts = ruled_;
    counts.tp += open.tp;
    counts.fp += open.fp;
    counts.fn += open.fn;
    counts.tn += open.tn;
    counts.amountCaught += open.amountCaught;
    counts.blockedTp += blocked.tp;
    counts.blockedFp += blocked.fp;
    counts.amountBlocked += blocked.amountCaught;
    return counts;
}

Confusion PolicyCurve::countsUnder(const Policy& policy) const {
    return combined(open_.at(policy.lowest()).counts, blockable_.at(policy.blockThreshold).counts);
}

Candidates PolicyCurve::reviewCandidates(double blockThreshold) const {
    const OperatingPoint none{noAlertsThreshold, countsUnder({.blockThreshold = blockThreshold})};
    const std::size_t leading = none.counts.alerts() > 0 ? 1 : 0;
    const std::size_t first = open_.pointsAlerted(blockThreshold);
    const auto at = [curve = *this, none, leading, first,
                     blocked = blockable_.at(blockThreshold).counts](std::size_t index) {
        if (index < leading) {
            return none;
        }
        const OperatingPoint point = curve.open_.point(first + index - leading);
        return OperatingPoint{point.threshold, curve.combined(point.counts, blocked)};
    };
    return {leading + open_.size() - first, at, none, leading > 0};
}

Candidates PolicyCurve::blockCandidates() const {
    const Confusion unalerted = open_.at(noAlertsThreshold).counts;
    const OperatingPoint none{noAlertsThreshold, combined(unalerted, {}).blocksAlone()};
    const std::size_t leading = none.counts.alerts() > 0 ? 1 : 0;
    const auto at = [curve = *this, none, leading, unalerted](std::size_t index) {
        if (index < leading) {
            return none;
        }
        const OperatingPoint point = curve.blockable_.point(index - leading);
        return OperatingPoint{point.threshold,
                              curve.combined(unalerted, point.counts).blocksAlone()};
    };
    return {leading + blockable_.size(), at, none, leading > 0};
}

double PolicyCurve::mostSavingBlock(const Costs& costs) const {
    // Savings are those of reviewing every alert, plus what blocking the top ones gains over that.
    // So each review threshold goes with the best block threshold at or above it.
    double block = noAlertsThreshold;
    double blockGain = 0;
    double bestBlock = noAlertsThreshold;
    double most = 0;
    Confusion open;
    std::size_t nextOpen = 0;
    for (std::size_t index = 0; index < blockable_.size(); ++index) {
        const auto [score, blocked] = blockable_.point(index);
        if (nextOpen < open_.size() && open_.point(nextOpen).threshold == score) {
            open = open_.point(nextOpen++).counts;
        }
        if (const double gain = costs.review * blocked.alerts() - costs.block * blocked.fp;
            gain > blockGain) {
            blockGain = gain;
            block = score;
        }
        if (const double saved = open.savings(costs) + blockGain; saved > most) {
            most = saved;
            bestBlock = block;
        }
    }
    return bestBlock;
}

} // namespace fraudlens
