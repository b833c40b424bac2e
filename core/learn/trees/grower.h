#pragma once

#include "core/learn/trees/node_splitter.h"
#include "core/learn/trees/sample.h"
#include "core/learn/trees/tree.h"

namespace fraudlens::trees {

/// What the trees of one fit have in common.
struct GrowthPlan {
    const TrainingTable& table;
    std::function<std::unique_ptr<NodeSplitter>()> makeSplitter;
    std::size_t featuresPerNode = 0;
    std::size_t maxDepth = 0;
    /// Nodes of this many rows are large. It changes the speed and never the tree.
    std::size_t largeNodeRows = 0;
    bool counted = true; ///< Whether large nodes keep histograms.
    std::stop_token stop;
};

[[nodiscard]] Tree growTree(const GrowthPlan& plan, const Sample& sample, std::uint64_t seed);

} // namespace fraudlens::trees
