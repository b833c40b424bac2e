#pragma once

#include "core/learn/trees/counts.h"
#include "core/learn/trees/sorted_column.h"

namespace fraudlens::trees {

/// Kernels work in whole vectors, so their arrays need this many spare elements at the end.
inline constexpr std::size_t vectorPadding = 16;
inline constexpr std::size_t bytePadding = 64;
inline constexpr std::size_t samplesPerPass = 32;

/// Makes room for `count` elements and the padding.
template <class Value>
Value* padded(std::vector<Value>& values, std::size_t count) {
    if (values.size() < count + vectorPadding) {
        values.resize(count + vectorPadding);
    }
    return values.data();
}

/// Rows of one node, in any order, as one feature sees them.
struct RankedRows {
    Position* ranks = nullptr;
    Tally* tallies = nullptr;
    std::size_t size = 0;
};

/// What a histogram tells of the cuts through its buckets.
struct BucketScan {
    /// The node's rows to the left of each bucket.
    std::array<std::uint32_t, bucketCount + vectorPadding> negatives;
    std::array<std::uint32_t, bucketCount + vectorPadding> positives;
    /// No cut inside a bucket beats both this and the bucket's edges. `noGain` if it has one class.
    std::array<double, bucketCount> bounds;
    double highestBound;
    /// The best gain of a cut just below a bucket, and the first bucket that has it.
    double edgeGain;
    std::size_t edge;

    [[nodiscard]] Counts below(std::size_t bucket) const {
        return {negatives[bucket], positives[bucket]};
    }
};

struct AroundBucket {
    Counts below;
    Counts inside;
};

template <class Value>
struct Extent {
    Value lowest;
    Value highest;
};

/// The vector code for growing trees. Results are the same on every instruction set.
struct Kernels {
    /// Adds each row's `samplesPerPass` numbers to as many cells for its label and bucket.
    void (*countSamples)(std::span<const std::uint8_t> buckets, const std::uint8_t* labels,
                         const std::uint8_t* times, std::uint16_t* cells);
    /// Adds narrow counts to wide ones, and clears them. `count` is a multiple of `vectorPadding`.
    void (*moveCounts)(std::uint16_t* from, std::uint32_t* to, std::size_t count);
    /// `count` is a multiple of `vectorPadding`.
    void (*subtract)(std::uint32_t* from, const std::uint32_t* part, std::size_t count);
    std::uint32_t (*sum)(const std::uint32_t* cells, std::size_t count);

    /// Gives `id` to the rows that were drawn and 0 to the others, and counts the former.
    std::size_t (*markDrawn)(std::span<const Draws> draws, std::uint8_t id, std::uint8_t* ids);
    /// Lists the rows that have this id and a bucket in the range, and gives their number.
    std::size_t (*findRows)(std::span<const std::uint8_t> ids, std::uint8_t id,
                            const std::uint8_t* buckets, Extent<std::uint8_t> range, Row* found);

    /// Gives the same rows another id.
    void (*moveRows)(std::span<std::uint8_t> ids, std::uint8_t id, const std::uint8_t* buckets,
                     Extent<std::uint8_t> range, std::uint8_t newId);
    /// Counts the rows with this id, once each.
    AroundBucket (*countAround)(std::span<const std::uint8_t> ids, std::uint8_t id,
                                const std::uint64_t* labelBits, const std::uint8_t* buckets,
                                std::uint8_t bucket);

    /// Completes a scan whose counts are filled in up to `buckets + vectorPadding`.
    void (*scanBuckets)(const Gini& gini, std::size_t buckets, BucketScan& scan);
    /// For the cut just below each row, gives the tally to its left and the gain, with `before`
    /// more rows on the left. No gain is higher than the result.
    double (*tryEveryCut)(const Gini& gini, Counts before, const RankedRows& rows, Tally* left,
                          double* gains);
    Extent<Position> (*rankRange)(const RankedRows& rows);
    /// Copies the rows whose rank is in the range, and gives their number.
    std::size_t (*keepRanks)(const RankedRows& rows, Extent<Position> range,
                             const RankedRows& kept);

    Extent<std::uint8_t> (*bucketRange)(std::span<const std::uint8_t> buckets);
    Counts (*countBelow)(std::span<const std::uint8_t> buckets, const std::uint8_t* labels,
                         std::size_t bucket);

    Extent<double> (*valueRange)(const double* values, std::size_t count);
    /// Counts the rows whose value is at most `cut`. Each must have been drawn once.
    Counts (*countLeft)(const double* values, const Tally* tallies, std::size_t count, double cut);
};

[[nodiscard]] const Kernels& kernels();

} // namespace fraudlens::trees
