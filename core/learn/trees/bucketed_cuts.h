#pragma once

#include "core/learn/trees/node_splitter.h"

namespace fraudlens::trees {

/// Leaves a row on each side, also where rounding reaches the highest value.
[[nodiscard]] inline double cutWithin(Extent<double> range, double share) {
    const double cut = range.lowest * (1 - share) + range.highest * share;
    return cut >= range.lowest && cut < range.highest ? cut : range.lowest;
}

/// The split of extremely randomised trees: the best of one random cut for each feature, among a
/// list of rows. It reads their buckets, which stay in the cache, and values only in the lowest
/// bucket, the highest and the cut's own.
class BucketedCuts {
public:
    BucketedCuts(const TrainingTable& table, const std::stop_token& stop)
        : table_(table), stop_(stop) {}

    /// As `NodeSplitter::splitSmall`.
    [[nodiscard]] std::optional<NodeSplit> split(std::span<NodeRow> members, const Gini& gini,
                                                 FeatureDraw& draw);

private:
    struct DrawnCut {
        std::uint32_t feature = 0;
        std::span<const std::uint8_t> buckets;
        Extent<std::uint8_t> ends{};
        double cut = 0;
        std::uint8_t bucket = 0;
        /// The members whose values are wanted next.
        std::vector<NodeRow> wanted;
    };

    void gather(std::span<const NodeRow> members, std::span<const std::uint32_t> features);
    /// Starts to fetch the values, so that all features wait for memory together.
    void want(DrawnCut& trial, std::span<const NodeRow> members, std::uint8_t bucket) const;
    [[nodiscard]] Extent<double> rangeOf(const DrawnCut& trial) const;
    [[nodiscard]] Counts leftOf(const DrawnCut& trial) const;

    const TrainingTable& table_;
    const std::stop_token& stop_;
    const Kernels& kernels_ = kernels();
    std::vector<std::uint8_t> labels_;
    std::vector<std::uint8_t> buckets_;
    std::vector<DrawnCut> trials_;
};

} // namespace fraudlens::trees
