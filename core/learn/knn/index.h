#pragma once

#include "core/learn/knn/point_tree.h"

namespace fraudlens::knn {

/// The training rows, in trees that each hold one class.
class Index {
public:
    /// Building a larger tree is slow, since its columns outgrow the cache. Where positives are
    /// rare, the negatives are dealt into trees of this size, as few queries get past the first.
    static constexpr std::size_t usualTreeRows = 300'000;

    Index(const Space& space, const ClassRows& rows, const std::stop_token& stop,
          std::size_t treeRows = usualTreeRows);

    /// The positives come first.
    [[nodiscard]] std::span<const PointTree> trees() const { return trees_; }
    [[nodiscard]] const PointTree& positives() const { return trees_[0]; }
    [[nodiscard]] std::span<const PointTree> negatives() const { return trees().subspan(1); }
    [[nodiscard]] std::size_t rowCount() const { return rowCount_; }

    /// The rows that it was made from.
    [[nodiscard]] ClassRows rows() const;

private:
    std::vector<PointTree> trees_;
    std::size_t rowCount_;
};

} // namespace fraudlens::knn
