#pragma once

#include "core/learn/knn/space.h"

#include <hwy/aligned_allocator.h>

namespace fraudlens::knn {

/// A k-d tree over the training rows of one class, with a `float` copy of them in its leaves.
class PointTree {
public:
    static constexpr std::size_t leafPoints = 256;

    struct Node {
        std::uint32_t begin = 0; ///< Its rows, as places in `rows()`.
        std::uint32_t end = 0;
        std::uint32_t parent = 0;
        std::uint32_t depth = 0;
        std::uint32_t low = 0; ///< The first of its two children, or 0 in a leaf.
        std::uint32_t column = 0;
        float cut = 0;         ///< Standardised. It only says where to look first.
        std::size_t panel = 0; ///< Where a leaf's points start.

        [[nodiscard]] bool isLeaf() const { return low == 0; }
        [[nodiscard]] std::uint32_t childNearer(std::span<const float> point) const {
            return low + (point[column] > cut ? 1 : 0);
        }
        [[nodiscard]] std::uint32_t size() const { return end - begin; }
        /// Only rows that are all equal make a larger leaf, and one point stands for them.
        [[nodiscard]] std::uint32_t copies() const { return size() > leafPoints ? size() : 1; }
        [[nodiscard]] std::uint32_t points() const { return size() > leafPoints ? 1 : size(); }
    };

    PointTree(const Space& space, std::vector<Row> rows, const std::stop_token& stop);

    [[nodiscard]] const Node& operator[](std::uint32_t node) const { return nodes_[node]; }
    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] std::uint32_t depth() const { return nodes_.back().depth; }
    [[nodiscard]] const float* box(std::uint32_t node) const { return &boxes_[node * boxSize_]; }
    [[nodiscard]] Panel panel(const Node& leaf) const;

    [[nodiscard]] std::uint32_t sibling(std::uint32_t node) const {
        return node % 2 == 1 ? node + 1 : node - 1;
    }

    /// The leaf whose cell holds this point.
    [[nodiscard]] std::uint32_t leafOf(std::span<const float> point) const;

private:
    void grow(const Space& space, const std::stop_token& stop);
    void fillLeaves(const Space& space, const std::stop_token& stop);
    void joinBoxes();

    std::vector<Row> rows_;
    std::vector<Node> nodes_; ///< Level by level.
    std::size_t columns_;
    std::size_t boxSize_;
    std::vector<float> boxes_;
    hwy::AlignedFreeUniquePtr<float[]> panels_;
};

} // namespace fraudlens::knn
