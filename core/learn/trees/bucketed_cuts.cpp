#include "core/learn/trees/bucketed_cuts.h"

#include "core/base/error.h"

#include <cstring>
#include <ranges>

namespace fraudlens::trees {

void BucketedCuts::gather(std::span<const NodeRow> members,
                          std::span<const std::uint32_t> features) {
    constexpr std::size_t blockRows = 64;
    const std::size_t stride = members.size() + bytePadding;
    buckets_.resize(std::max(buckets_.size(), stride * features.size()));
    trials_.resize(std::max(trials_.size(), features.size()));
    for (std::size_t first = 0; !table_.isWide() && first < members.size(); first += blockRows) {
        throwIfStopped(stop_);
        const auto block = members.subspan(first, std::min(blockRows, members.size() - first));
        for (const NodeRow later :
             members | std::views::drop(first + blockRows) | std::views::take(blockRows)) {
            table_.bucketsByRow().prefetch(later.row);
        }
        std::array<const std::uint8_t*, blockRows> rows;
        std::ranges::transform(block, rows.begin(), [&](NodeRow member) {
            return table_.bucketsByRow().row(member.row);
        });
        for (std::size_t turn = 0; turn < features.size(); ++turn) {
            const std::uint32_t feature = features[turn];
            std::uint8_t* const to = &buckets_[turn * stride + first];
#pragma GCC unroll 4
            for (std::size_t at = 0; at < block.size(); ++at) {
                to[at] = rows[at][feature];
            }
        }
    }
    for (std::size_t turn = 0; turn < features.size(); ++turn) {
        if (table_.isWide()) {
            std::ranges::transform(members, &buckets_[turn * stride],
                                   [column = table_.sorted(features[turn]).buckets()](
                                       NodeRow member) { return column[member.row]; });
        }
        trials_[turn].feature = features[turn];
        trials_[turn].buckets = {&buckets_[turn * stride], members.size()};
    }
}

void BucketedCuts::want(DrawnCut& trial, std::span<const NodeRow> members,
                        std::uint8_t bucket) const {
    if (table_.sorted(trial.feature).hasOneValue(bucket)) {
        return;
    }
    const double* const values = table_.values(trial.feature).data();
    const std::uint8_t* const first = trial.buckets.data();
    for (std::size_t at = 0;
         const void* const found = std::memchr(first + at, bucket, members.size() - at); ++at) {
        at = static_cast<std::size_t>(static_cast<const std::uint8_t*>(found) - first);
        __builtin_prefetch(values + members[at].row);
        trial.wanted.push_back(members[at]);
    }
}

Extent<double> BucketedCuts::rangeOf(const DrawnCut& trial) const {
    const SortedColumn& column = table_.sorted(trial.feature);
    Extent<double> range{column.hasOneValue(trial.ends.lowest)
                             ? column.lowest(trial.ends.lowest)
                             : std::numeric_limits<double>::infinity(),
                         column.lowest(trial.ends.highest)};
    for (const NodeRow member : trial.wanted) {
        const double value = table_.values(trial.feature)[member.row];
        range = {std::min(range.lowest, value), std::max(range.highest, value)};
    }
    return range;
}

Counts BucketedCuts::leftOf(const DrawnCut& trial) const {
    const bool whole = table_.sorted(trial.feature).hasOneValue(trial.bucket);
    Counts left =
        kernels_.countBelow(trial.buckets, labels_.data(), trial.bucket + (whole ? 1 : 0));
    for (const NodeRow member : trial.wanted) {
        const bool isLeft = table_.values(trial.feature)[member.row] <= trial.cut;
        left = left + countsOf(member.tally * Tally{isLeft});
    }
    return left;
}

std::optional<NodeSplit> BucketedCuts::split(std::span<NodeRow> members, const Gini& gini,
                                             FeatureDraw& draw) {
    labels_.resize(std::max(labels_.size(), members.size() + bytePadding));
    std::ranges::transform(members, labels_.begin(),
                           [](NodeRow member) { return countsOf(member.tally).positives; });
    double bestGain = noGain;
    NodeSplit best;
    const DrawnCut* winner = nullptr;
    while (winner == nullptr) {
        const std::span<const std::uint32_t> features = draw.next();
        if (features.empty()) {
            return std::nullopt;
        }
        gather(members, features);
        const std::span trials = std::span(trials_).first(features.size());
        for (DrawnCut& trial : trials) {
            trial.ends = kernels_.bucketRange(trial.buckets);
            trial.wanted.clear();
            want(trial, members, trial.ends.lowest);
            want(trial, members, trial.ends.highest);
        }
        for (DrawnCut& trial : trials) {
            trial.cut = cutWithin(rangeOf(trial), draw.uniform());
            trial.bucket =
                static_cast<std::uint8_t>(table_.sorted(trial.feature).bucketFor(trial.cut));
            trial.wanted.clear();
            want(trial, members, trial.bucket);
        }
        for (const DrawnCut& trial : trials) {
            const Counts left = leftOf(trial);
            if (const double gain = gini.gain(left); gain > bestGain) {
                bestGain = gain;
                best = {trial.feature, trial.cut, left};
                winner = &trial;
            }
        }
    }
    const bool whole = table_.sorted(best.feature).hasOneValue(winner->bucket);
    const int edge = winner->bucket + (whole ? 1 : 0);
    const int mixed = whole ? -1 : edge;
    const double* const values = table_.values(best.feature).data();
    best.end = partitionMembers(members, [=, buckets = winner->buckets](std::size_t at) {
        return buckets[at] == mixed ? values[members[at].row] <= best.cut : buckets[at] < edge;
    });
    return best;
}

} // namespace fraudlens::trees
