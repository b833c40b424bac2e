#pragma once

#include "core/learn/trees/sample.h"
#include "core/learn/trees/splitter.h"
#include "core/learn/trees/tree.h"

namespace fraudlens::trees {

struct GrowthPlan {
    std::size_t featuresPerNode = 0;
    std::size_t maxDepth = 0;
    /// Nodes of this many rows keep histograms. It changes the speed and never the tree.
    std::size_t largeNodeRows = 0;
};

/// A node's random numbers come from its own seed, so the order of the work does not matter.
[[nodiscard]] constexpr std::uint64_t childSeed(std::uint64_t seed, bool left) {
    return deriveSeed(seed, left ? 0 : 1);
}

[[nodiscard]] Tree growTree(const TrainingTable& table, const Sample& sample, Splitter& splitter,
                            const GrowthPlan& plan, std::uint64_t seed,
                            const std::stop_token& stop);

} // namespace fraudlens::trees
