#pragma once

#include "core/base/random.h"
#include "core/learn/boosting/bins.h"
#include "core/learn/trees/tree.h"

namespace fraudlens::boosting {

/// The first and second derivatives of the loss, of one row or summed.
struct alignas(16) Slope {
    double gradient = 0;
    double curvature = 0;

    Slope& operator+=(const Slope& other) {
        gradient += other.gradient;
        curvature += other.curvature;
        return *this;
    }
    Slope operator-(const Slope& other) const {
        return {gradient - other.gradient, curvature - other.curvature};
    }
};

using trees::LeafTree;

struct GrowthSettings {
    std::size_t leaves = 2;
    double rate = 0.1;
};

/// Grows a tree by splitting whichever leaf gains most. It keeps its memory from tree to tree.
class LeafGrower {
public:
    LeafGrower(const Cuts& cuts, GrowthSettings settings);

    /// `slopes` and `weights` are of every row of `binned`; `rows` are those to grow on.
    [[nodiscard]] LeafTree grow(const Binned& binned, std::span<const Slope> slopes,
                                std::span<const double> weights, std::vector<Row> rows,
                                Random& random);

private:
    struct Leaf {
        std::size_t begin = 0; ///< In `rows_`.
        std::size_t end = 0;
        Slope sum;
        std::size_t histogram = 0;
        double gain = 0;
        std::uint32_t column = 0;
        std::uint8_t bin = 0;
        Slope below;
    };

    void drawColumns(Random& random);
    void count(const Leaf& leaf, const Binned& binned, std::span<const Slope> slopes);
    void findCut(Leaf& leaf, Random& random) const;
    /// Returns where the rows above the leaf's cut begin.
    std::size_t partition(const Leaf& leaf, const Binned& binned);

    const Cuts& cuts_;
    GrowthSettings settings_;
    std::vector<std::uint32_t> varying_;
    std::vector<std::uint32_t> columns_; ///< Of this tree.
    std::vector<std::size_t> starts_;    ///< Of their bins in a histogram, and its end.
    std::vector<std::vector<Slope>> histograms_;
    std::vector<Row> rows_;
    std::vector<Row> moved_;
};

} // namespace fraudlens::boosting
