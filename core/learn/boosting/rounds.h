#pragma once

#include "core/learn/boosting/leaf_grower.h"

namespace fraudlens::boosting {

/// How many of the commoner class's rows a round grows on.
[[nodiscard]] double rowsWorthDrawing(double rarer, double commoner);

/// Boosts in rounds of a few trees. Each round keeps every row of the rarer class, draws the others
/// with a chance that rises with their error, and weighs them by its inverse.
class Rounds {
public:
    static constexpr std::size_t treesInRound = 10;

    /// `binned` and `cuts` must outlive it.
    Rounds(const Binned& binned, const Cuts& cuts, std::array<double, 2> classWeights,
           GrowthSettings settings, std::uint64_t seed);

    /// Returns the new trees.
    std::span<const LeafTree> next(std::size_t trees, const std::stop_token& stop);
    [[nodiscard]] double base() const { return base_; }
    [[nodiscard]] const std::vector<LeafTree>& trees() const { return trees_; }

private:
    struct Draw {
        std::vector<Row> rows;
        std::vector<double> weights;
    };

    [[nodiscard]] Draw draw(const std::stop_token& stop);

    const Binned& binned_;
    std::array<double, 2> classWeights_;
    LeafGrower grower_;
    Random random_;
    std::uint8_t commoner_ = 0;
    double wanted_ = 0; ///< Of its rows; 0 takes them all.
    double commonRows_ = 0;
    double base_ = 0;
    std::vector<double> margins_;
    std::vector<float> errors_;
    std::vector<Row> drawnRows_;
    std::size_t treesInMargins_ = 0;
    std::vector<LeafTree> trees_;
};

} // namespace fraudlens::boosting
