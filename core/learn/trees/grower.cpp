#include "core/learn/trees/grower.h"

#include "core/base/error.h"

#include <deque>

// Both stages recurse into the smaller child and loop on the larger one, so the stack and the live
// histograms grow with the logarithm of the rows, however deep the tree is.

namespace fraudlens::trees {
namespace {

/// A node that is still to be split or made a leaf.
struct Place {
    std::uint32_t node = 0;
    std::uint32_t depth = 0;
    Counts counts;
    std::uint64_t seed = 0; ///< Each node has its own, so the order of the work does not matter.
};

struct Children {
    Place smaller;
    Place larger;
    bool smallerIsLeft;
};

/// A tree, or a part of one, as it grows on one thread.
struct Growth {
    const GrowthPlan& plan;
    std::unique_ptr<NodeSplitter> splitter = plan.makeSplitter();
    FeatureDraw draw{plan.table.featureCount(), plan.featuresPerNode};
    Tree tree;

    [[nodiscard]] bool canSplit(const Place& place) const {
        return place.counts.isMixed() && place.depth < plan.maxDepth;
    }

    Gini startNode(const Place& place) {
        throwIfStopped(plan.stop);
        draw.startNode(place.seed);
        return {place.counts, plan.table.classWeights()};
    }

    Children branch(const Place& place, const NodeSplit& split) {
        const std::uint32_t node = tree.branch(place.node, split.feature, split.cut);
        const Place left{node, place.depth + 1, split.left, deriveSeed(place.seed, 0)};
        const Place right{node + 1, place.depth + 1, place.counts - split.left,
                          deriveSeed(place.seed, 1)};
        return left.counts.total() <= right.counts.total() ? Children{left, right, true}
                                                           : Children{right, left, false};
    }

    void makeLeaf(const Place& place) {
        const auto [negativeWeight, positiveWeight] = plan.table.classWeights();
        const double positives = positiveWeight * place.counts.positives;
        const double cover = negativeWeight * place.counts.negatives + positives;
        tree.nodes[place.node].value = positives / cover;
        tree.covers[place.node] = cover;
    }
};

struct SmallNode {
    Place place;
    std::vector<NodeRow> members;
};

/// Grows a tree's large nodes, and lists the small ones that they end in.
class LargeStage {
public:
    LargeStage(Growth& growth, const Sample& sample)
        : growth_(growth), owners_{growth.plan.table, sample.draws, {}, growth.plan.stop} {
        nodeAt(0).takeSample(growth.plan.counted ? &sample.histograms : nullptr);
    }

    std::vector<SmallNode> run(Counts counts, std::uint64_t seed) && {
        grow(0, {.counts = counts, .seed = seed});
        return std::move(small_);
    }

private:
    [[nodiscard]] bool isLarge(const Place& place) const {
        return growth_.canSplit(place) && place.counts.total() >= growth_.plan.largeNodeRows;
    }

    LargeNode& nodeAt(std::size_t level) {
        if (levels_.size() == level) {
            levels_.emplace_back(owners_, static_cast<std::uint8_t>(level + 1));
        }
        return levels_[level];
    }

    void grow(std::size_t level, Place place) {
        LargeNode& node = nodeAt(level);
        while (isLarge(place)) {

            const std::optional<NodeSplit> split =
                growth_.splitter->splitLarge(node, growth_.startNode(place), growth_.draw);
            if (!split) {
                break;
            }
            const auto [smaller, larger, smallerIsLeft] = growth_.branch(place, *split);
            if (!growth_.plan.counted) {
                const bool goesOn = growth_.canSplit(smaller);
                node.moveUncounted(split->feature, split->end, smallerIsLeft,
                                   smaller.counts.total(), goesOn ? &nodeAt(level + 1) : nullptr);
                goesOn ? grow(level + 1, smaller) : growth_.makeLeaf(smaller);
            } else if (growth_.canSplit(smaller) || growth_.canSplit(larger)) {
                LargeNode& child = nodeAt(level + 1);
                node.moveSide(split->feature, split->end, smallerIsLeft, smaller.counts.total(),
                              child);
                node.recount(child, isLarge(larger), isLarge(smaller));
                grow(level + 1, smaller);
            } else {
                growth_.makeLeaf(smaller);
            }
            place = larger;
        }
        if (growth_.canSplit(place) && !isLarge(place)) {
            small_.push_back({place, node.members()});
        } else {
            growth_.makeLeaf(place);
        }
        if (level > 0) {
            node.release();
        }
    }

    Growth& growth_;
    RowOwners owners_;
    std::deque<LargeNode> levels_;
    std::vector<SmallNode> small_;
};

void growSmall(Growth& growth, std::span<NodeRow> members, Place place) {
    while (growth.canSplit(place)) {
        const std::optional<NodeSplit> split =
            growth.splitter->splitSmall(members, growth.startNode(place), growth.draw);
        if (!split) {
            break;
        }
        const auto [smaller, larger, smallerIsLeft] = growth.branch(place, *split);
        const std::span<NodeRow> left = members.first(split->end);
        const std::span<NodeRow> right = members.subspan(split->end);
        growSmall(growth, smallerIsLeft ? left : right, smaller);
        members = smallerIsLeft ? right : left;
        place = larger;
    }
    growth.makeLeaf(place);
}

} // namespace

Tree growTree(const GrowthPlan& plan, const Sample& sample, std::uint64_t seed) {
    Growth top{plan};
    std::vector<SmallNode> small = LargeStage(top, sample).run(sample.counts, seed);
    std::vector<Tree> branches(small.size());
    parallelFor(small.size(), [&](std::size_t at) {
        throwIfStopped(plan.stop);
        Place root = small[at].place;
        root.node = 0;
        Growth growth{plan};
        growth.splitter->prefetch(small[at].members);
        growSmall(growth, small[at].members, root);
        branches[at] = std::move(growth.tree);
    });
    std::size_t nodes = top.tree.nodes.size();
    for (const Tree& branch : branches) {
        nodes += branch.nodes.size() - 1;
    }
    top.tree.nodes.reserve(nodes);
    top.tree.covers.reserve(nodes);
    for (std::size_t at = 0; at < small.size(); ++at) {
        top.tree.graft(small[at].place.node, branches[at]);
    }
    top.tree.finish();
    return std::move(top.tree);
}

} // namespace fraudlens::trees
