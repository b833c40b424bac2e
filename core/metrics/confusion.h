#pragma once

#include <limits>
#include <optional>

namespace fraudlens {

/// The one rule that turns a score into an alert.
[[nodiscard]] constexpr bool isAlert(double score, double threshold) {
    return score >= threshold;
}

inline constexpr double noAlertsThreshold = std::numeric_limits<double>::infinity();

struct Interval {
    double low = 0;
    double high = 0;
};

inline constexpr double normalBound95 = 1.959963984540054;

/// Wilson's 95% interval for a share seen in so many independent trials.
[[nodiscard]] Interval wilsonInterval(double share, double trials);

/// The counts at one threshold. `fp` and `tn` are already multiplied by `negativeWeight`.
struct Confusion {
    double tp = 0;
    double fp = 0;
    double fn = 0;
    double tn = 0;
    double amountCaught = 0;
    double negativeWeight = 1;

    [[nodiscard]] double alerts() const { return tp + fp; }
    [[nodiscard]] double positives() const { return tp + fn; }
    [[nodiscard]] double rows() const { return tp + fp + fn + tn; }
    [[nodiscard]] std::optional<double> precision() const {
        return alerts() > 0 ? std::optional(tp / alerts()) : std::nullopt;
    }
    [[nodiscard]] double alertRate() const { return alerts() / rows(); }
    [[nodiscard]] double recall() const { return tp > 0 ? tp / positives() : 0; }
    [[nodiscard]] double f1() const { return tp > 0 ? 2 * tp / (2 * tp + fp + fn) : 0; }
    [[nodiscard]] double savings(double reviewCost) const {
        return amountCaught - reviewCost * alerts();
    }

    /// A precision among the rows that were really seen, as it would be at their weights.
    [[nodiscard]] double reweighted(double share) const {
        return share / (share + (1 - share) * negativeWeight);
    }
    /// Wilson, 95%, from the rows that were really seen: a weight adds no certainty.
    [[nodiscard]] std::optional<Interval> precisionInterval() const;
    [[nodiscard]] std::optional<Interval> recallInterval() const;

    /// Counts one more row.
    void add(bool positive, bool alert, double amount);
};

/// What catching a positive of this amount is worth: nothing, if it is missing or negative.
[[nodiscard]] constexpr double savedAmount(double amount) {
    return amount > 0 ? amount : 0;
}

} // namespace fraudlens
