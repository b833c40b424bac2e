#include "core/base/error.h"
#include "core/learn/trees/bucketed_cuts.h"
#include "core/learn/trees/node_splitter.h"

namespace fraudlens::trees {
namespace {

class RandomSplitter final : public NodeSplitter {
public:
    RandomSplitter(const TrainingTable& table, const RowMajor<double>* values,
                   const std::stop_token& stop)
        : table_(table), valuesByRow_(values), stop_(stop) {}

    std::optional<NodeSplit> splitLarge(LargeNode& node, const Gini& gini,
                                        FeatureDraw& draw) override {
        double bestGain = noGain;
        NodeSplit best;
        while (bestGain == noGain) {
            const std::span<const std::uint32_t> features = draw.next();
            if (features.empty()) {
                return std::nullopt;
            }
            // A cut's bucket brackets its gain, which spares the losers an exact count.
            candidates_.clear();
            for (const std::uint32_t feature : features) {
                const double share = draw.uniform();
                const Extent<double> range = node.range(feature);
                if (range.lowest < range.highest) {
                    candidates_.push_back(bracket(node, gini, feature, cutWithin(range, share)));
                }
            }
            std::ranges::sort(candidates_, std::greater(), &BracketedCut::bound);
            std::size_t bestTurn = 0;
            for (const BracketedCut& candidate : candidates_) {
                if (candidate.bound < bestGain * (1 - 1e-9)) {
                    break;
                }
                const NodeSplit split = countExactly(node, candidate);
                const double gain = gini.gain(split.left);
                if (gain > bestGain || (gain == bestGain && candidate.turn < bestTurn)) {
                    bestGain = gain;
                    bestTurn = candidate.turn;
                    best = split;
                }
            }
        }
        return best;
    }

    std::optional<NodeSplit> splitSmall(std::span<NodeRow> members, const Gini& gini,
                                        FeatureDraw& draw) override {
        constexpr std::size_t fewRows = 256;
        return valuesByRow_ == nullptr || members.size() > fewRows
                   ? byBuckets_.split(members, gini, draw)
                   : splitByValues(members, gini, draw);
    }

    void prefetch(std::span<const NodeRow> members) const override {
        for (const NodeRow& member : members.first(table_.isWide() ? 0 : members.size())) {
            table_.bucketsByRow().prefetch(member.row);
        }
    }

private:
    std::optional<NodeSplit> splitByValues(std::span<NodeRow> members, const Gini& gini,
                                           FeatureDraw& draw) {
        const std::size_t size = members.size();
        Tally* const tallies = padded(tallies_, size);
        std::ranges::transform(members, tallies, &NodeRow::tally);
        double* values = padded(values_[0], size);
        double* bestValues = padded(values_[1], size);
        double bestGain = noGain;
        NodeSplit best;
        while (bestGain == noGain) {
            const std::span<const std::uint32_t> features = draw.next();
            if (features.empty()) {
                return std::nullopt;
            }
            for (const std::uint32_t feature : features) {
                throwIfStopped(stop_);
                valuesByRow_->gather(members, feature, values);
                const double cut = cutWithin(kernels_.valueRange(values, size), draw.uniform());
                const Counts left = kernels_.countLeft(values, tallies, size, cut);
                if (const double gain = gini.gain(left); gain > bestGain) {
                    bestGain = gain;
                    best = {feature, cut, left};
                    std::swap(values, bestValues);
                }
            }
        }
        best.end =
            partitionMembers(members, [&](std::size_t at) { return bestValues[at] <= best.cut; });
        return best;
    }

    struct BracketedCut {
        std::size_t turn;
        std::uint32_t feature;
        double cut;
        std::size_t bucket;
        AroundBucket around;
        double bound;
    };

    [[nodiscard]] BracketedCut bracket(const LargeNode& node, const Gini& gini,
                                       std::uint32_t feature, double cut) const {
        const std::size_t bucket = table_.sorted(feature).bucketFor(cut);
        const AroundBucket around = node.around(feature, bucket, gini.node);
        const Counts below = around.below;
        const Counts through = below + around.inside;
        const double bound = std::max({0.0, gini.gain(below), gini.gain(through),
                                       gini.gain({below.negatives, through.positives}),
                                       gini.gain({through.negatives, below.positives})});
        return {candidates_.size(), feature, cut, bucket, around, bound};
    }

    /// Counts the shorter part of the cut's bucket.
    [[nodiscard]] NodeSplit countExactly(const LargeNode& node,
                                         const BracketedCut& candidate) const {
        const auto [turn, feature, cut, bucket, around, bound] = candidate;
        const SortedColumn& column = table_.sorted(feature);
        const Position end = column.endOf(table_.values(feature), cut);
        const Position first = column.start(bucket);
        const Position last = column.start(bucket + 1);
        const Counts inside = end - first < last - end
                                  ? node.count(feature, first, end)
                                  : around.inside - node.count(feature, end, last);
        return {feature, cut, around.below + inside, end};
    }

    const TrainingTable& table_;
    const RowMajor<double>* valuesByRow_;
    const std::stop_token& stop_;
    const Kernels& kernels_ = kernels();
    BucketedCuts byBuckets_{table_, stop_};
    std::vector<BracketedCut> candidates_;
    std::vector<Tally> tallies_;
    std::array<std::vector<double>, 2> values_;
};

} // namespace

std::unique_ptr<NodeSplitter> randomSplitter(const TrainingTable& table,
                                             const RowMajor<double>* values,
                                             const std::stop_token& stop) {
    return std::make_unique<RandomSplitter>(table, values, stop);
}

} // namespace fraudlens::trees
