#include "core/learn/trees/kernels.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learn/trees/kernels_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fraudlens::trees::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint32_t, vectorPadding> words;
constexpr hn::RebindToSigned<decltype(words)> ints;
constexpr hn::CappedTag<double, vectorPadding / 2> reals;
constexpr hn::Rebind<std::int32_t, decltype(reals)> narrowInts;
constexpr hn::CappedTag<std::uint8_t, 64> bytes;
using Reals = hn::Vec<decltype(reals)>;

// Ranks and counts stay below 2^31, and signed lanes compare and convert in one instruction.
template <class Tag>
HWY_INLINE auto loadSigned(Tag tag, const std::uint32_t* from) {
    return hn::BitCast(tag, hn::LoadU(hn::RebindToUnsigned<Tag>(), from));
}

HWY_INLINE Reals loadReals(const std::uint32_t* from) {
    return hn::PromoteTo(reals, loadSigned(narrowInts, from));
}

/// Gini::gain, operation for operation.
HWY_INLINE Reals gainOf(const Gini& gini, Reals negatives, Reals positives) {
    const Reals allNegatives = hn::Set(reals, gini.node.negatives);
    const Reals allPositives = hn::Set(reals, gini.node.positives);
    const Reals negativeWeight = hn::Set(reals, gini.weights[0]);
    const Reals positiveWeight = hn::Set(reals, gini.weights[1]);
    const Reals skew = hn::Sub(hn::Mul(positives, allNegatives), hn::Mul(negatives, allPositives));
    const Reals left =
        hn::Add(hn::Mul(negativeWeight, negatives), hn::Mul(positiveWeight, positives));
    const Reals right = hn::Add(hn::Mul(negativeWeight, hn::Sub(allNegatives, negatives)),
                                hn::Mul(positiveWeight, hn::Sub(allPositives, positives)));
    const Reals sides = hn::Mul(left, right);
    return hn::IfThenElse(hn::Gt(sides, hn::Zero(reals)), hn::Div(hn::Mul(skew, skew), sides),
                          hn::Set(reals, noGain));
}

void countSamples(std::span<const std::uint8_t> buckets, const std::uint8_t* labels,
                  const std::uint8_t* times, std::uint16_t* cells) {
    const hn::CappedTag<std::uint16_t, samplesPerPass> shorts;
    const hn::Rebind<std::uint8_t, decltype(shorts)> narrow;
    HWY_UNROLL(4)
    for (std::size_t row = 0; row < buckets.size(); ++row, times += samplesPerPass) {
        std::uint16_t* const cell =
            cells + (labels[row] * bucketCount + buckets[row]) * samplesPerPass;
        HWY_UNROLL(4)
        for (std::size_t lane = 0; lane < samplesPerPass; lane += hn::Lanes(shorts)) {
            const auto added = hn::PromoteTo(shorts, hn::LoadU(narrow, times + lane));
            hn::Store(hn::Add(hn::Load(shorts, cell + lane), added), shorts, cell + lane);
        }
    }
}

void moveCounts(std::uint16_t* from, std::uint32_t* to, std::size_t count) {
    const hn::Rebind<std::uint16_t, decltype(words)> narrow;
    for (std::size_t at = 0; at < count; at += hn::Lanes(words)) {
        const auto added = hn::PromoteTo(words, hn::LoadU(narrow, from + at));
        hn::StoreU(hn::Add(hn::LoadU(words, to + at), added), words, to + at);
        hn::StoreU(hn::Zero(narrow), narrow, from + at);
    }
}

void subtract(std::uint32_t* from, const std::uint32_t* part, std::size_t count) {
    for (std::size_t at = 0; at < count; at += hn::Lanes(words)) {
        hn::StoreU(hn::Sub(hn::LoadU(words, from + at), hn::LoadU(words, part + at)), words,
                   from + at);
    }
}

std::uint32_t sum(const std::uint32_t* cells, std::size_t count) {
    auto total = hn::Zero(words);
    for (std::size_t at = 0; at < count; at += hn::Lanes(words)) {
        total = hn::Add(
            total, hn::IfThenElseZero(hn::FirstN(words, count - at), hn::LoadU(words, cells + at)));
    }
    return hn::GetLane(hn::SumOfLanes(words, total));
}

std::size_t markDrawn(std::span<const Draws> draws, std::uint8_t id, std::uint8_t* ids) {
    std::size_t count = 0;
    std::size_t row = 0;
    for (; row + hn::Lanes(bytes) <= draws.size(); row += hn::Lanes(bytes)) {
        const auto drawn = hn::Gt(hn::LoadU(bytes, &draws[row]), hn::Set(bytes, 1));
        hn::StoreU(hn::IfThenElseZero(drawn, hn::Set(bytes, id)), bytes, ids + row);
        count += hn::CountTrue(bytes, drawn);
    }
    for (; row < draws.size(); ++row) {
        ids[row] = draws[row] > 1 ? id : 0;
        count += draws[row] > 1 ? 1 : 0;
    }
    return count;
}

HWY_INLINE std::uint64_t bitsOf(hn::Mask<decltype(bytes)> mask) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(bytes, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

/// The rows from `first` whose bits are set.
struct RowBits {
    std::uint64_t bits;
    Row first;
};

HWY_INLINE Row* listRows(std::span<const RowBits> groups, Row* next) {
    for (auto [bits, first] : groups) {
        // Writing several rows whether or not they exist keeps the loop's length predictable.
        Row* const end = next + hwy::PopCount(bits);
        do {
            HWY_UNROLL(4)
            for (int step = 0; step < 4; ++step, bits &= bits - 1) {
                *next++ = first + static_cast<Row>(std::countr_zero(bits));
            }
        } while (next < end);
        next = end;
    }
    return next;
}

std::size_t findRows(std::span<const std::uint8_t> ids, std::uint8_t id,
                     const std::uint8_t* buckets, Extent<std::uint8_t> range, Row* found) {
    const auto lowest = hn::Set(bytes, range.lowest);
    const auto highest = hn::Set(bytes, range.highest);
    std::array<RowBits, 256> groups;
    const std::size_t whole = ids.size() / 64 * 64;
    Row* next = found;
    Row first = 0;
    while (first < whole) {
        RowBits* group = groups.data();
        for (const std::size_t end = HWY_MIN(whole, first + 64 * groups.size()); first < end;
             first += 64) {
            std::uint64_t bits = 0;
            HWY_UNROLL(4)
            for (std::size_t at = 0; at < 64; at += hn::Lanes(bytes)) {
                const auto bucket = hn::LoadU(bytes, buckets + first + at);
                const auto held = hn::Eq(hn::LoadU(bytes, &ids[first + at]), hn::Set(bytes, id));
                const auto inRange = hn::Eq(hn::Clamp(bucket, lowest, highest), bucket);
                bits |= bitsOf(hn::And(held, inRange)) << at;
            }
            *group = {bits, first};
            group += bits != 0 ? 1 : 0;
        }
        next = listRows({groups.data(), group}, next);
    }
    for (Row row = first; row < ids.size(); ++row) {
        if (ids[row] == id && buckets[row] >= range.lowest && buckets[row] <= range.highest) {
            *next++ = row;
        }
    }
    return next - found;
}

void moveRows(std::span<std::uint8_t> ids, std::uint8_t id, const std::uint8_t* buckets,
              Extent<std::uint8_t> range, std::uint8_t newId) {
    const auto lowest = hn::Set(bytes, range.lowest);
    const auto highest = hn::Set(bytes, range.highest);
    std::size_t row = 0;
    for (; row + hn::Lanes(bytes) <= ids.size(); row += hn::Lanes(bytes)) {
        const auto bucket = hn::LoadU(bytes, buckets + row);
        const auto own = hn::LoadU(bytes, &ids[row]);
        const auto moves = hn::And(hn::Eq(own, hn::Set(bytes, id)),
                                   hn::Eq(hn::Clamp(bucket, lowest, highest), bucket));
        hn::StoreU(hn::IfThenElse(moves, hn::Set(bytes, newId), own), bytes, &ids[row]);
    }
    for (; row < ids.size(); ++row) {
        if (ids[row] == id && buckets[row] >= range.lowest && buckets[row] <= range.highest) {
            ids[row] = newId;
        }
    }
}

AroundBucket countAround(std::span<const std::uint8_t> ids, std::uint8_t id,
                         const std::uint64_t* labelBits, const std::uint8_t* buckets,
                         std::uint8_t bucket) {
    const auto edge = hn::Set(bytes, bucket);
    std::array<std::size_t, 4> sums{};
    const auto add = [&](std::uint64_t below, std::uint64_t inside, std::uint64_t positive)
                         HWY_ATTR {
                             sums[0] += hwy::PopCount(below);
                             sums[1] += hwy::PopCount(below & positive);
                             sums[2] += hwy::PopCount(inside);
                             sums[3] += hwy::PopCount(inside & positive);
                         };
    std::size_t row = 0;
    for (; row + 64 <= ids.size(); row += 64) {
        std::uint64_t below = 0;
        std::uint64_t inside = 0;
        HWY_UNROLL(4)
        for (std::size_t at = 0; at < 64; at += hn::Lanes(bytes)) {
            const auto own = hn::LoadU(bytes, buckets + row + at);
            const auto held = hn::Eq(hn::LoadU(bytes, &ids[row + at]), hn::Set(bytes, id));
            below |= bitsOf(hn::And(held, hn::Lt(own, edge))) << at;
            inside |= bitsOf(hn::And(held, hn::Eq(own, edge))) << at;
        }
        add(below, inside, labelBits[row / 64]);
    }
    for (; row < ids.size(); ++row) {
        if (ids[row] == id) {
            add(buckets[row] < bucket ? 1 : 0, buckets[row] == bucket ? 1 : 0,
                labelBits[row / 64] >> (row % 64));
        }
    }
    const auto countsFrom = [&](std::size_t at) {
        return Counts{static_cast<std::uint32_t>(sums[at] - sums[at + 1]),
                      static_cast<std::uint32_t>(sums[at + 1])};
    };
    return {countsFrom(0), countsFrom(2)};
}

// The gain is convex in the two counts on the left, so within a bucket it is highest at an edge,
// or where all of the bucket's rows of one class come before all of the other.
void scanBuckets(const Gini& gini, std::size_t buckets, BucketScan& scan) {
    const Gini node = gini;
    const Reals none = hn::Set(reals, noGain);
    Reals highestBound = none;
    Reals bestGain = none;
    Reals bestEdge = hn::Zero(reals);
    Reals edge = hn::Iota(reals, 0);
    for (std::size_t at = 0; at < buckets; at += hn::Lanes(reals)) {
        const Reals negatives = loadReals(&scan.negatives[at]);
        const Reals positives = loadReals(&scan.positives[at]);
        const Reals nextNegatives = loadReals(&scan.negatives[at + 1]);
        const Reals nextPositives = loadReals(&scan.positives[at + 1]);
        const Reals gain = gainOf(node, negatives, positives);
        bestEdge = hn::IfThenElse(hn::Gt(gain, bestGain), edge, bestEdge);
        bestGain = hn::Max(bestGain, gain);
        edge = hn::Add(edge, hn::Set(reals, hn::Lanes(reals)));

        const auto mixed =
            hn::And(hn::Gt(nextNegatives, negatives), hn::Gt(nextPositives, positives));
        const Reals corners =
            hn::Max(gainOf(node, nextNegatives, positives), gainOf(node, negatives, nextPositives));
        const Reals bound = hn::IfThenElse(mixed, corners, none);
        hn::StoreU(bound, reals, &scan.bounds[at]);
        highestBound = hn::Max(highestBound, bound);
    }
    const Reals best = hn::MaxOfLanes(reals, bestGain);
    const Reals edges = hn::IfThenElse(hn::Eq(bestGain, best), bestEdge, edge);
    scan.highestBound = hn::GetLane(hn::MaxOfLanes(reals, highestBound));
    scan.edgeGain = hn::GetLane(best);
    scan.edge = static_cast<std::size_t>(hn::GetLane(hn::MinOfLanes(reals, edges)));
}

// Comparing all pairs has no branch to mispredict, which beats sorting a few dozen rows.
double tryEveryCut(const Gini& gini, Counts before, const RankedRows& rows, Tally* left,
                   double* gains) {
    const Gini node = gini;
    const auto [ranks, tallies, size] = rows;
    const std::size_t lanes = hn::Lanes(ints);
    for (std::size_t at = 0; at < size; at += lanes) {
        const auto cuts = loadSigned(ints, ranks + at);
        auto total = hn::Zero(ints);
        for (std::size_t row = 0; row < size; ++row) {
            const auto isLeft = hn::Lt(hn::Set(ints, static_cast<std::int32_t>(ranks[row])), cuts);
            const auto tally = hn::Set(ints, static_cast<std::int32_t>(tallies[row]));
            total = hn::Add(total, hn::IfThenElseZero(isLeft, tally));
        }
        hn::StoreU(hn::BitCast(words, total), words, left + at);
    }
    Reals best = hn::Set(reals, noGain);
    for (std::size_t at = 0; at < size; at += hn::Lanes(reals)) {
        const auto tally = loadSigned(narrowInts, left + at);
        const Reals negatives = hn::PromoteTo(reals, hn::And(tally, hn::Set(narrowInts, 0xFFFF)));
        const Reals positives = hn::PromoteTo(reals, hn::ShiftRight<16>(tally));
        const Reals gain = gainOf(node, hn::Add(negatives, hn::Set(reals, before.negatives)),
                                  hn::Add(positives, hn::Set(reals, before.positives)));
        hn::StoreU(gain, reals, gains + at);
        best = hn::Max(best, gain);
    }
    return hn::GetLane(hn::MaxOfLanes(reals, best));
}

template <class Tag, class Value>
HWY_INLINE Extent<Value> rangeOf(Tag tag, const Value* values, std::size_t count) {
    const auto first = hn::Set(tag, values[0]);
    auto lowest = first;
    auto highest = first;
    std::size_t at = 0;
    for (; at + hn::Lanes(tag) < count; at += hn::Lanes(tag)) {
        const auto next = hn::LoadU(tag, values + at);
        lowest = hn::Min(lowest, next);
        highest = hn::Max(highest, next);
    }
    const auto last =
        hn::IfThenElse(hn::FirstN(tag, count - at), hn::LoadU(tag, values + at), first);
    return {hn::GetLane(hn::MinOfLanes(tag, hn::Min(lowest, last))),
            hn::GetLane(hn::MaxOfLanes(tag, hn::Max(highest, last)))};
}

Extent<Position> rankRange(const RankedRows& rows) {
    return rangeOf(words, rows.ranks, rows.size);
}

std::size_t keepRanks(const RankedRows& rows, Extent<Position> range, const RankedRows& kept) {
    const auto [ranks, tallies, size] = rows;
    const auto lowest = hn::Set(words, range.lowest);
    const auto width = hn::Set(words, range.highest - range.lowest + 1);
    std::size_t count = 0;
    for (std::size_t at = 0; at < size; at += hn::Lanes(words)) {
        const auto rank = hn::LoadU(words, ranks + at);
        const auto keep = hn::And(hn::Lt(hn::Sub(rank, lowest), width),
                                  hn::FirstN(words, HWY_MIN(size - at, vectorPadding)));
        hn::StoreU(hn::Compress(rank, keep), words, kept.ranks + count);
        hn::StoreU(hn::Compress(hn::LoadU(words, tallies + at), keep), words, kept.tallies + count);
        count += hn::CountTrue(words, keep);
    }
    return count;
}

/// Bit by bit, as Highway cannot reduce bytes.
HWY_INLINE std::uint8_t greatestByte(hn::Vec<decltype(bytes)> vector) {
    std::size_t greatest = 0;
    HWY_UNROLL(8)
    for (std::size_t bit = 128; bit > 0; bit /= 2) {
        const auto above =
            hn::Gt(vector, hn::Set(bytes, static_cast<std::uint8_t>(greatest + bit - 1)));
        greatest += bit * static_cast<std::size_t>(!hn::AllFalse(bytes, above));
    }
    return static_cast<std::uint8_t>(greatest);
}

Extent<std::uint8_t> bucketRange(std::span<const std::uint8_t> buckets) {
    auto lowest = hn::Set(bytes, buckets[0]);
    auto highest = lowest;
    for (std::size_t at = 0; at < buckets.size(); at += hn::Lanes(bytes)) {
        const auto next =
            hn::IfThenElse(hn::FirstN(bytes, HWY_MIN(buckets.size() - at, bytePadding)),
                           hn::LoadU(bytes, &buckets[at]), lowest);
        lowest = hn::Min(lowest, next);
        highest = hn::Max(highest, next);
    }
    return {static_cast<std::uint8_t>(~greatestByte(hn::Not(lowest))), greatestByte(highest)};
}

Counts countBelow(std::span<const std::uint8_t> buckets, const std::uint8_t* labels,
                  std::size_t bucket) {
    const auto last = hn::Set(bytes, static_cast<std::uint8_t>(bucket - 1));
    std::size_t rows = 0;
    std::size_t positives = 0;
    for (std::size_t at = 0; bucket > 0 && at < buckets.size(); at += hn::Lanes(bytes)) {
        const auto below = hn::AndNot(hn::Gt(hn::LoadU(bytes, &buckets[at]), last),
                                      hn::FirstN(bytes, HWY_MIN(buckets.size() - at, bytePadding)));
        rows += hn::CountTrue(bytes, below);
        positives += hn::CountTrue(
            bytes, hn::And(below, hn::Eq(hn::LoadU(bytes, labels + at), hn::Set(bytes, 1))));
    }
    return {static_cast<std::uint32_t>(rows - positives), static_cast<std::uint32_t>(positives)};
}

Extent<double> valueRange(const double* values, std::size_t count) {
    return rangeOf(reals, values, count);
}

Counts countLeft(const double* values, const Tally* tallies, std::size_t count, double cut) {
    const hn::RebindToUnsigned<decltype(reals)> wide;
    const hn::RebindToUnsigned<decltype(narrowInts)> narrow;
    auto total = hn::Zero(wide);
    for (std::size_t at = 0; at < count; at += hn::Lanes(reals)) {
        const auto isLeft = hn::And(hn::Le(hn::LoadU(reals, values + at), hn::Set(reals, cut)),
                                    hn::FirstN(reals, HWY_MIN(count - at, vectorPadding)));
        // Each class gets half of a wide lane, which has room for any number of rows.
        const auto tally = hn::PromoteTo(wide, hn::LoadU(narrow, tallies + at));
        const auto spread =
            hn::Or(hn::ShiftLeft<32>(hn::ShiftRight<16>(tally)), hn::And(tally, hn::Set(wide, 1)));
        total = hn::Add(total, hn::IfThenElseZero(hn::RebindMask(wide, isLeft), spread));
    }
    const std::uint64_t both = hn::GetLane(hn::SumOfLanes(wide, total));
    return {static_cast<std::uint32_t>(both), static_cast<std::uint32_t>(both >> 32U)};
}

const Kernels* kernelTable() {
    static constexpr Kernels table{countSamples, moveCounts,  subtract,   sum,
                                   markDrawn,    findRows,    moveRows,   countAround,
                                   scanBuckets,  tryEveryCut, rankRange,  keepRanks,
                                   bucketRange,  countBelow,  valueRange, countLeft};
    return &table;
}

} // namespace
} // namespace fraudlens::trees::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fraudlens::trees {

HWY_EXPORT(kernelTable);

const Kernels& kernels() {
    return *HWY_DYNAMIC_DISPATCH(kernelTable)();
}

} // namespace fraudlens::trees
#endif
