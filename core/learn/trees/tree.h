#pragma once

#include <cstdint>
#include <vector>

namespace fraudlens::trees {

struct TreeNode {
    /// A leaf's score, or else the cut: a row goes left when its value is at most this.
    double value = 0;
    std::uint32_t feature = 0;
    /// The right child follows the left one, and both come after their parent. A leaf has 0.
    std::uint32_t left = 0;

    [[nodiscard]] bool isLeaf() const { return left == 0; }
};

/// A binary decision tree, as CART grows them.
struct Tree {
    std::vector<TreeNode> nodes{1}; ///< The root is first.
    std::vector<double> covers{0};  ///< The weight of the training rows that reached each node.

    /// Gives a leaf two new leaves, and returns the left one.
    std::uint32_t branch(std::uint32_t node, std::uint32_t feature, double cut) {
        const auto left = static_cast<std::uint32_t>(nodes.size());
        nodes[node] = {.value = cut, .feature = feature, .left = left};
        for (int child = 0; child < 2; ++child) {
            nodes.emplace_back();
            covers.push_back(0);
        }
        return left;
    }

    /// Puts another tree in the place of a leaf.
    void graft(std::uint32_t leaf, const Tree& other) {
        const auto offset = static_cast<std::uint32_t>(nodes.size() - 1);
        const auto moved = [&](TreeNode node) {
            node.left += node.isLeaf() ? 0 : offset;
            return node;
        };
        nodes[leaf] = moved(other.nodes[0]);
        covers[leaf] = other.covers[0];
        for (std::size_t node = 1; node < other.nodes.size(); ++node) {
            nodes.push_back(moved(other.nodes[node]));
            covers.push_back(other.covers[node]);
        }
    }

    /// Derives the other nodes' covers from those of the leaves.
    void finish() {
        for (std::size_t node = nodes.size(); node-- > 0;) {
            if (!nodes[node].isLeaf()) {
                covers[node] = covers[nodes[node].left] + covers[nodes[node].left + 1];
            }
        }
        nodes.shrink_to_fit();
        covers.shrink_to_fit();
    }
};

} // namespace fraudlens::trees
