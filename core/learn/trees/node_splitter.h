#pragma once

#include "core/base/random.h"
#include "core/learn/trees/large_node.h"

#include <algorithm>
#include <numeric>
#include <optional>

namespace fraudlens::trees {

/// A node's features in its own seeded order, drawn only as far as they are needed.
class FeatureDraw {
public:
    FeatureDraw(std::size_t features, std::size_t perNode) : order_(features), perNode_(perNode) {
        std::iota(order_.begin(), order_.end(), 0U);
    }

    void startNode(std::uint64_t seed) {
        for (std::uint32_t at = 0; at < drawn_; ++at) {
            // Only the places of drawn features can have been disturbed beyond the front.
            if (order_[at] >= drawn_) {
                order_[order_[at]] = order_[at];
            }
            order_[at] = at;
        }
        drawn_ = 0;
        random_ = Random(seed);
    }

    /// The node's share of features at first, then one more each time, and none at the end.
    [[nodiscard]] std::span<const std::uint32_t> next() {
        const std::size_t first = drawn_;
        const std::size_t end = std::min(order_.size(), std::max(perNode_, first + 1));
        for (; drawn_ < end; ++drawn_) {
            std::swap(order_[drawn_], order_[drawn_ + random_.below(order_.size() - drawn_)]);
        }
        return std::span(order_).subspan(first, end - first);
    }

    [[nodiscard]] double uniform() { return random_.uniform(); }

private:
    std::vector<std::uint32_t> order_;
    std::size_t perNode_;
    std::size_t drawn_ = 0;
    Random random_{0};
};

struct NodeSplit {
    std::uint32_t feature = 0;
    double cut = 0;
    Counts left;
    /// Where the left side ends: in the feature's sorted order for a large node, and among the
    /// members for a small one.
    std::uint32_t end = 0;
};

/// Chooses the splits of one tree. There is none where no feature varies.
class NodeSplitter {
public:
    virtual ~NodeSplitter() = default;

    [[nodiscard]] virtual std::optional<NodeSplit> splitLarge(LargeNode& node, const Gini& gini,
                                                              FeatureDraw& draw) = 0;
    /// Also moves the left side's members to the front.
    [[nodiscard]] virtual std::optional<NodeSplit>
    splitSmall(std::span<NodeRow> members, const Gini& gini, FeatureDraw& draw) = 0;
    /// Announces rows that `splitSmall` is about to meet.
    virtual void prefetch(std::span<const NodeRow> members) const = 0;
};

/// Moves the members for whose index `isLeft` holds to the front, without a branch.
template <class IsLeft>
std::uint32_t partitionMembers(std::span<NodeRow> members, const IsLeft& isLeft) {
    std::uint32_t left = 0;
    for (std::size_t at = 0; at < members.size(); ++at) {
        const bool goesLeft = isLeft(at);
        std::swap(members[left], members[at]);
        left += goesLeft;
    }
    return left;
}

/// Each row's rank in each feature: by row if that is set, else by column.
struct Ranks {
    std::shared_ptr<const RowMajor<Position>> byRow;
    std::vector<std::span<const Position>> byColumn;

    /// A feature's rank for row 0, and the distance from one row's to the next.
    [[nodiscard]] std::pair<const Position*, std::size_t> of(std::size_t feature) const {
        return byRow ? std::pair(byRow->row(0) + feature, byRow->stride())
                     : std::pair(byColumn[feature].data(), std::size_t{1});
    }
};

/// Takes the cut with the best Gini gain.
[[nodiscard]] std::unique_ptr<NodeSplitter>
bestSplitter(const TrainingTable& table, const Ranks& ranks, const std::stop_token& stop);

/// Takes the best of one random cut for each feature. No row may be drawn twice.
/// `values` may be null; they pay where small nodes are many.
[[nodiscard]] std::unique_ptr<NodeSplitter> randomSplitter(const TrainingTable& table,
                                                           const RowMajor<double>* values,
                                                           const std::stop_token& stop);

} // namespace fraudlens::trees
