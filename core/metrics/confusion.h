#pragma once

#include <cstdint>
#include <limits>
#include <optional>

namespace fraudlens {

/// The one rule that turns a score into an alert.
[[nodiscard]] constexpr bool isAlert(double score, double threshold) {
    return score >= threshold;
}

inline constexpr double noAlertsThreshold = std::numeric_limits<double>::infinity();

/// What is done with a row. A review and a block are both alerts.
enum class Decision : std::uint8_t { Allow, Review, Block };

/// In the amounts' currency.
struct Costs {
    double review = 0;
    double block = 0; ///< Of blocking a negative.
};

struct Interval {
    double low = 0;
    double high = 0;
};

inline constexpr double normalBound95 = 1.959963984540054;

/// Wilson's 95% interval for a share seen in so many independent trials.
[[nodiscard]] Interval wilsonInterval(double share, double trials);

/// The counts under one policy. Those of negatives are already multiplied by `negativeWeight`.
struct Confusion {
    double tp = 0;
    double fp = 0;
    double fn = 0;
    double tn = 0;
    double amountCaught = 0;
    double negativeWeight = 1;
    /// The part of `tp`, `fp` and `amountCaught` that is blocked.
    double blockedTp = 0;
    double blockedFp = 0;
    double amountBlocked = 0;

    [[nodiscard]] double alerts() const { return tp + fp; }
    [[nodiscard]] double blocks() const { return blockedTp + blockedFp; }
    [[nodiscard]] double reviews() const { return (tp - blockedTp) + (fp - blockedFp); }
    [[nodiscard]] double negatives() const { return fp + tn; }
    [[nodiscard]] double positives() const { return tp + fn; }
    [[nodiscard]] double rows() const { return tp + fp + fn + tn; }
    [[nodiscard]] std::optional<double> precision() const {
        return alerts() > 0 ? std::optional(tp / alerts()) : std::nullopt;
    }
    [[nodiscard]] double alertRate() const { return alerts() / rows(); }
    [[nodiscard]] double recall() const { return tp > 0 ? tp / positives() : 0; }
    [[nodiscard]] double falseAlertRate() const { return fp > 0 ? fp / negatives() : 0; }
    [[nodiscard]] double f1() const { return tp > 0 ? 2 * tp / (2 * tp + fp + fn) : 0; }
    [[nodiscard]] double savings(const Costs& costs) const {
        return amountCaught - costs.review * reviews() - costs.block * blockedFp;
    }

    /// As if a block were the only alert.
    [[nodiscard]] Confusion blocksAlone() const;
    /// Without the rows that are blocked.
    [[nodiscard]] Confusion withoutBlocks() const;

    /// A precision among the rows that were really seen, as it would be at their weights.
    [[nodiscard]] double reweighted(double share) const {
        return share / (share + (1 - share) * negativeWeight);
    }
    /// Wilson, 95%, from the rows that were really seen: a weight adds no certainty.
    [[nodiscard]] std::optional<Interval> precisionInterval() const;
    [[nodiscard]] std::optional<Interval> recallInterval() const;

    /// Counts one more row.
    void add(bool positive, Decision decision, double amount);
    Confusion& operator+=(const Confusion& more);
};

/// What catching a positive of this amount is worth: nothing, if it is missing or negative.
[[nodiscard]] constexpr double savedAmount(double amount) {
    return amount > 0 ? amount : 0;
}

} // namespace fraudlens
