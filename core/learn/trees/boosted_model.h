#pragma once

#include "core/learn/trees/forest.h"

namespace fraudlens::trees {

/// Gradient-boosted trees, whose leaves, each within [-1, 1], add up to the log-odds.
struct BoostedTrees {
    double base = 0;
    std::vector<Tree> trees;
};

[[nodiscard]] std::unique_ptr<Model> makeBoostedModel(BoostedTrees boosted,
                                                      std::unique_ptr<Model> trial = {});
[[nodiscard]] std::unique_ptr<Model> loadBoostedModel(const nlohmann::json& data,
                                                      std::size_t columnCount);

} // namespace fraudlens::trees
