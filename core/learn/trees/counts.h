#pragma once

#include <array>
#include <cstdint>

namespace fraudlens::trees {

/// Rows of each class. A row that the bootstrap drew twice counts twice.
struct Counts {
    std::uint32_t negatives = 0;
    std::uint32_t positives = 0;

    [[nodiscard]] std::uint32_t total() const { return negatives + positives; }
    [[nodiscard]] bool isMixed() const { return negatives != 0 && positives != 0; }

    friend Counts operator+(Counts a, Counts b) {
        return {a.negatives + b.negatives, a.positives + b.positives};
    }
    friend Counts operator-(Counts a, Counts b) {
        return {a.negatives - b.negatives, a.positives - b.positives};
    }
};

/// A row's part in one tree: twice the number of times that it was drawn, plus its label.
using Draws = std::uint8_t;

/// Counts in one vector lane, with the positives in the upper half. 256 rows' tallies can be added.
using Tally = std::uint32_t;

[[nodiscard]] inline Tally tallyOf(Draws draws) {
    return (Tally{draws} >> 1U) << ((draws & 1U) * 16U);
}

[[nodiscard]] inline Counts countsOf(Tally tally) {
    return {tally & 0xFFFFU, tally >> 16U};
}

inline constexpr double noGain = -1;

/// Ranks the cuts of one node by the decrease in Gini impurity.
struct Gini {
    Counts node;
    std::array<double, 2> weights;

    /// The fall in impurity, up to a factor that is the same for every cut; `noGain` if a side is
    /// empty. It is one division of whole numbers, so that equal gains compare equal.
    [[nodiscard]] double gain(Counts left) const {
        const auto weigh = [&](Counts side) {
            return weights[0] * side.negatives + weights[1] * side.positives;
        };
        const double skew = static_cast<double>(left.positives) * node.negatives -
                            static_cast<double>(left.negatives) * node.positives;
        const double sides = weigh(left) * weigh(node - left);
        return sides > 0 ? skew * skew / sides : noGain;
    }
};

} // namespace fraudlens::trees
