#include "core/base/error.h"
#include "core/learn/trees/splitter.h"

namespace fraudlens::trees {
namespace {

/// Leaves a row on each side, also where rounding reaches the highest value.
double cutWithin(Range<double> range, double share) {
    const double cut = range.lowest * (1 - share) + range.highest * share;
    return cut >= range.lowest && cut < range.highest ? cut : range.lowest;
}

class RandomSplitter final : public Splitter {
public:
    RandomSplitter(const TrainingTable& table, const RowMajor<double>* values,
                   const std::stop_token& stop)
        : table_(table), valuesByRow_(values), stop_(stop) {}

    std::optional<Split> splitLarge(LargeNode& node, const Gini& gini, FeatureDraw& draw) override {
        double bestGain = noGain;
        Split best;
        while (bestGain == noGain) {
            const std::span<const std::uint32_t> features = draw.next();
            if (features.empty()) {
                return std::nullopt;
            }
            // A cut's bucket brackets its gain, which spares the losers an exact count.
            candidates_.clear();
            for (const std::uint32_t feature : features) {
                const double share = draw.uniform();
                const Range<double> range = node.range(feature);
                if (range.lowest < range.highest) {
                    candidates_.push_back(bracket(node, gini, feature, cutWithin(range, share)));
                }
            }
            std::ranges::sort(candidates_, std::greater(), &Candidate::bound);
            std::size_t bestTurn = 0;
            for (const Candidate& candidate : candidates_) {
                if (candidate.bound < bestGain * (1 - 1e-9)) {
                    break;
                }
                const Split split = countExactly(node, candidate);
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

    std::optional<Split> splitSmall(std::span<Member> members, const Gini& gini,
                                    FeatureDraw& draw) override {
        const std::size_t size = members.size();
        Tally* const tallies = padded(tallies_, size);
        std::ranges::transform(members, tallies, &Member::tally);
        double* values = padded(values_[0], size);
        double* bestValues = padded(values_[1], size);
        double bestGain = noGain;
        Split best;
        while (bestGain == noGain) {
            const std::span<const std::uint32_t> features = draw.next();
            if (features.empty()) {
                return std::nullopt;
            }
            for (const std::uint32_t feature : features) {
                throwIfStopped(stop_);
                gather(members, feature, values);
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

    void prefetch(std::span<const Member> members) const override {
        if (valuesByRow_ != nullptr) {
            for (const Member& member : members) {
                valuesByRow_->prefetch(member.row);
            }
        }
    }

private:
    struct Candidate {
        std::size_t turn;
        std::uint32_t feature;
        double cut;
        std::size_t bucket;
        Counts below;
        double bound;
    };

    void gather(std::span<const Member> members, std::size_t feature, double* values) const {
        if (valuesByRow_ != nullptr) {
            valuesByRow_->gather(members, feature, values);
        } else {
            const std::span<const double> column = table_.values(feature);
            std::ranges::transform(members, values,
                                   [=](Member member) { return column[member.row]; });
        }
    }

    [[nodiscard]] Candidate bracket(const LargeNode& node, const Gini& gini, std::uint32_t feature,
                                    double cut) const {
        const std::size_t bucket = table_.sorted(feature).bucketFor(cut);
        const Counts below = node.histograms().below(feature, bucket);
        const Counts through = below + node.histograms().at(feature, bucket);
        const double bound = std::max({0.0, gini.gain(below), gini.gain(through),
                                       gini.gain({below.negatives, through.positives}),
                                       gini.gain({through.negatives, below.positives})});
        return {candidates_.size(), feature, cut, bucket, below, bound};
    }

    /// Counts the shorter part of the cut's bucket.
    [[nodiscard]] Split countExactly(const LargeNode& node, const Candidate& candidate) const {
        const auto [turn, feature, cut, bucket, below, bound] = candidate;
        const SortedColumn& column = table_.sorted(feature);
        const Position end = column.endOf(table_.values(feature), cut);
        const Position first = column.start(bucket);
        const Position last = column.start(bucket + 1);
        const Counts inside = end - first < last - end ? node.count(feature, first, end)
                                                       : node.histograms().at(feature, bucket) -
                                                             node.count(feature, end, last);
        return {feature, cut, below + inside, end};
    }

    const TrainingTable& table_;
    const RowMajor<double>* valuesByRow_;
    const std::stop_token& stop_;
    const Kernels& kernels_ = kernels();
    std::vector<Candidate> candidates_;
    std::vector<Tally> tallies_;
    std::array<std::vector<double>, 2> values_;
};

} // namespace

std::unique_ptr<Splitter> randomSplitter(const TrainingTable& table, const RowMajor<double>* values,
                                         const std::stop_token& stop) {
    return std::make_unique<RandomSplitter>(table, values, stop);
}

} // namespace fraudlens::trees
