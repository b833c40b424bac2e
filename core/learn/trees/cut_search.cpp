#include "core/learn/trees/cut_search.h"

#include <algorithm>
#include <bit>

namespace fraudlens::trees {
namespace {

void countRanks(const RankedRows& rows, Position lowest, unsigned shift, std::size_t buckets,
                Counts before, BucketScan& scan) {
    // Both classes in one word, so that a row costs one addition.
    std::array<std::uint64_t, bucketCount + vectorPadding> cells;
    std::fill_n(cells.begin(), buckets + vectorPadding, 0);
    for (std::size_t at = 0; at < rows.size; ++at) {
        const Counts counts = countsOf(rows.tallies[at]);
        cells[(rows.ranks[at] - lowest) >> shift] +=
            counts.negatives | std::uint64_t{counts.positives} << 32U;
    }
    std::uint64_t sum = before.negatives | std::uint64_t{before.positives} << 32U;
    for (std::size_t bucket = 0; bucket < buckets + vectorPadding; ++bucket) {
        scan.negatives[bucket] = static_cast<std::uint32_t>(sum);
        scan.positives[bucket] = static_cast<std::uint32_t>(sum >> 32U);
        sum += cells[bucket];
    }
}

} // namespace

void CutSearch::searchFew(std::size_t turn, const RankedRows& rows, Counts before) {
    std::array<Tally, fewRows + vectorPadding> left;
    std::array<double, fewRows + vectorPadding> gains;
    const double highest = kernels_.tryEveryCut(gini_, before, rows, left.data(), gains.data());
    if (highest < best_.gain || (highest == best_.gain && turn > best_.turn)) {
        return;
    }
    for (std::size_t at = 0; at < rows.size; ++at) {
        if (gains[at] == highest) {
            offer({highest, turn, before + countsOf(left[at]), rows.ranks[at]});
        }
    }
}

void CutSearch::search(std::size_t turn, const RankedRows& rows, Counts before, std::size_t level) {
    if (rows.size <= fewRows) {
        searchFew(turn, rows, before);
        return;
    }
    const auto [lowest, highest] = kernels_.rankRange(rows);
    if (lowest == highest) {
        return;
    }
    if (levels_.size() == level) {
        levels_.emplace_back();
    }
    auto& [scan, ranks, tallies] = levels_[level];
    const std::size_t wanted = std::min(bucketCount, rows.size / 4 + 16);
    const auto shift = static_cast<unsigned>(std::bit_width((highest - lowest) / wanted));
    const std::size_t buckets = ((highest - lowest) >> shift) + 1;
    const auto startOf = [&, first = lowest](std::size_t bucket) {
        return first + static_cast<Position>(bucket << shift);
    };
    countRanks(rows, lowest, shift, buckets, before, scan);
    kernels_.scanBuckets(gini_, buckets, scan);
    offer({scan.edgeGain, turn, scan.below(scan.edge), startOf(scan.edge)});
    if (shift == 0 || !couldWin(scan.highestBound)) {
        return;
    }
    for (std::size_t first = 0; first < buckets; ++first) {
        if (!couldWin(scan.bounds[first])) {
            continue;
        }
        // Nearby buckets share one pass over the rows.
        std::size_t last = first;
        for (std::size_t next = first + 1; next < std::min(buckets, first + buckets / 4); ++next) {
            last = couldWin(scan.bounds[next]) ? next : last;
        }
        RankedRows kept{padded(ranks, rows.size), padded(tallies, rows.size)};
        kept.size = kernels_.keepRanks(rows, {startOf(first), startOf(last + 1) - 1}, kept);
        search(turn, kept, scan.below(first), level + 1);
        first = last;
    }
}

} // namespace fraudlens::trees
