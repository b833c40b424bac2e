#include "core/learn/trees/grower.h"

#include "core/base/error.h"

#include <deque>

namespace fraudlens::trees {
namespace {

/// Both kinds of node recurse into the smaller child and loop on the larger one, so the stack and
/// the live histograms grow with the logarithm of the rows, however deep the tree is.
class Grower {
public:
    Grower(const TrainingTable& table, const Sample& sample, Splitter& splitter,
           const GrowthPlan& plan, const std::stop_token& stop)
        : owners_{table, sample.draws, {}, stop}, splitter_(splitter), plan_(plan),
          draw_(table.featureCount(), plan.featuresPerNode) {
        largeNode(0).takeSample(sample.histograms);
    }

    Tree grow(std::uint64_t seed) && {
        growLarge(0, {.counts = largeNode(0).histograms().below(0, bucketCount), .seed = seed});
        tree_.finish();
        return std::move(tree_);
    }

private:
    struct Place {
        std::uint32_t node = 0;
        std::uint32_t depth = 0;
        Counts counts;
        std::uint64_t seed = 0;
    };

    struct Children {
        Place smaller;
        Place larger;
        bool smallerIsLeft;
    };

    [[nodiscard]] bool canSplit(const Place& place) const {
        return place.counts.isMixed() && place.depth < plan_.maxDepth;
    }
    [[nodiscard]] bool isLarge(const Place& place) const {
        return canSplit(place) && place.counts.total() >= plan_.largeNodeRows;
    }

    LargeNode& largeNode(std::size_t level) {
        if (levels_.size() == level) {
            levels_.emplace_back(owners_, static_cast<std::uint8_t>(level + 1));
        }
        return levels_[level];
    }

    Gini startNode(const Place& place) {
        throwIfStopped(owners_.stop);
        draw_.startNode(place.seed);
        return {place.counts, owners_.table.classWeights()};
    }

    Children branch(const Place& place, const Split& split) {
        const std::uint32_t node = tree_.branch(place.node, split.feature, split.cut);
        const Place left{node, place.depth + 1, split.left, childSeed(place.seed, true)};
        const Place right{node + 1, place.depth + 1, place.counts - split.left,
                          childSeed(place.seed, false)};
        return left.counts.total() <= right.counts.total() ? Children{left, right, true}
                                                           : Children{right, left, false};
    }

    void makeLeaf(const Place& place) {
        const auto [negativeWeight, positiveWeight] = owners_.table.classWeights();
        const double positives = positiveWeight * place.counts.positives;
        const double cover = negativeWeight * place.counts.negatives + positives;
        tree_.nodes[place.node].value = positives / cover;
        tree_.covers[place.node] = cover;
    }

    void growLarge(std::size_t level, Place place) {
        LargeNode& node = largeNode(level);
        bool varies = true;
        while (isLarge(place)) {
            const std::optional<Split> split = splitter_.splitLarge(node, startNode(place), draw_);
            varies = split.has_value();
            if (!varies) {
                break;
            }
            const auto [smaller, larger, smallerIsLeft] = branch(place, *split);
            if (canSplit(smaller) || canSplit(larger)) {
                LargeNode& child = largeNode(level + 1);
                node.moveSide(split->feature, split->end, smallerIsLeft, smaller.counts.total(),
                              child);
                node.recount(child, isLarge(larger), isLarge(smaller));
                growLarge(level + 1, smaller);
            } else {
                makeLeaf(smaller);
            }
            place = larger;
        }
        if (varies && canSplit(place)) {
            node.list(members_);
            splitter_.prefetch(members_);
            growSmall(members_, place);
        } else {
            makeLeaf(place);
        }
        if (level > 0) {
            node.release();
        }
    }

    void growSmall(std::span<Member> members, Place place) {
        while (canSplit(place)) {
            const std::optional<Split> split =
                splitter_.splitSmall(members, startNode(place), draw_);
            if (!split) {
                break;
            }
            const auto [smaller, larger, smallerIsLeft] = branch(place, *split);
            const std::span<Member> left = members.first(split->end);
            const std::span<Member> right = members.subspan(split->end);
            growSmall(smallerIsLeft ? left : right, smaller);
            members = smallerIsLeft ? right : left;
            place = larger;
        }
        makeLeaf(place);
    }

    RowOwners owners_;
    Splitter& splitter_;
    GrowthPlan plan_;
    FeatureDraw draw_;
    std::deque<LargeNode> levels_;
    std::vector<Member> members_;
    Tree tree_;
};

} // namespace

Tree growTree(const TrainingTable& table, const Sample& sample, Splitter& splitter,
              const GrowthPlan& plan, std::uint64_t seed, const std::stop_token& stop) {
    return Grower(table, sample, splitter, plan, stop).grow(seed);
}

} // namespace fraudlens::trees
