#include "core/learn/trees/sorted_column.h"

#include "core/base/posix/huge_pages.h"
#include "core/base/sorting.h"
#include "core/learn/trees/for_each_index.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <limits>

namespace fraudlens::trees {
namespace {

/// Some of a value's bits above its row's number.
using SortItem = std::uint64_t;

/// The library's sort cannot be cancelled, so it gets only pieces that it ends quickly.
void sortItems(std::span<SortItem> items, const hwy::Sorter& sorter, const std::stop_token& stop) {
    constexpr std::size_t longestPiece = std::size_t{1} << 22U;
    if (items.size() <= longestPiece) {
        throwIfStopped(stop);
        sorter(items.data(), items.size(), hwy::SortAscending());
        return;
    }
    // The items are distinct, so the median of a sample has some on both sides.
    std::array<SortItem, 63> sample{};
    for (std::size_t at = 0; at < sample.size(); ++at) {
        sample[at] = items[at * (items.size() / sample.size())];
    }
    std::ranges::sort(sample);
    const SortItem pivot = sample[sample.size() / 2];
    std::size_t lower = 0;
    forEachIndex(0, items.size(), stop, [&](std::size_t at) {
        const bool isLower = items[at] <= pivot;
        std::swap(items[at], items[lower]);
        lower += isLower;
    });
    sortItems(items.first(lower), sorter, stop);
    sortItems(items.subspan(lower), sorter, stop);
}

} // namespace

SortedColumn::SortedColumn(std::span<const double> values, const std::stop_token& stop)
    : buckets_(values.size()) {
    resizeOnHugePages(order_, values.size());
    sort(values, stop);
    placeBuckets(values);
    for (std::size_t bucket = 0; bucket < bucketCount; ++bucket) {
        const Position begin = starts_[bucket];
        const Position end = starts_[bucket + 1];
        lowest_[bucket] =
            begin < end ? values[rowAt(begin)] : std::numeric_limits<double>::infinity();
        usedBuckets_ += begin < end ? 1 : 0;
        hasOneValue_[bucket] = begin == end || values[rowAt(end - 1)] == lowest_[bucket];
        forEachIndex(begin, end, stop, [=, this, buckets = buckets_.data()](std::size_t position) {
            buckets[rowAt(position)] = static_cast<std::uint8_t>(bucket);
        });
    }
}

// The bits that fit beside the row's number settle most of the order, and the rest any run left.
void SortedColumn::sort(std::span<const double> values, const std::stop_token& stop) {
    const auto rowBits = static_cast<unsigned>(std::bit_width(values.size()));
    const SortItem rowMask = (SortItem{1} << rowBits) - 1;
    const auto isTie = [=](SortItem a, SortItem b) { return (a ^ b) <= rowMask; };
    const hwy::Sorter sorter;
    const auto storage = std::make_unique_for_overwrite<SortItem[]>(values.size());
    const std::span items(storage.get(), values.size());
    preferHugePages(items.data(), items.size_bytes());
    forEachIndex(0, items.size(), stop,
                 [=](std::size_t row) { items[row] = (sortKeyOf(values[row]) & ~rowMask) | row; });
    sortItems(items, sorter, stop);

    const auto record = [=, order = order_.data()](std::size_t at, bool isNew) {
        order[at] = static_cast<Row>(items[at] & rowMask) | (isNew ? newValueBit : 0);
    };
    constexpr std::size_t lookAhead = 64;
    std::size_t fetched = 1;
    for (std::size_t begin = 0, end = 1; begin < items.size(); begin = end++) {
        while (end < items.size() && isTie(items[begin], items[end])) {
            ++end;
        }
        // In a long column with many short runs, waiting for their values would be most of the
        // work.
        for (; fetched < std::min(begin + lookAhead, items.size()); ++fetched) {
            const bool tied = isTie(items[fetched - 1], items[fetched]);
            __builtin_prefetch(&values[(items[fetched - 1] & rowMask) * tied]);
            __builtin_prefetch(&values[(items[fetched] & rowMask) * tied]);
        }

        if (end - begin > 1) {
            forEachIndex(begin, end, stop, [=](std::size_t at) {
                const SortItem row = items[at] & rowMask;
                items[at] = (sortKeyOf(values[row]) << rowBits) | row;
            });
            if (const std::span run = items.subspan(begin, end - begin);
                !std::ranges::is_sorted(run)) {
                sortItems(run, sorter, stop);
            }
            forEachIndex(begin + 1, end, stop,
                         [=](std::size_t at) { record(at, !isTie(items[at], items[at - 1])); });
        }
        record(begin, true);
    }
}

// Buckets narrow towards both ends, where a few rows change the gain the most. A value that would
// span several buckets gets one to itself.
void SortedColumn::placeBuckets(std::span<const double> values) {
    const auto valueOf = [&](std::uint32_t entry) { return values[entry & ~newValueBit]; };
    starts_.fill(size());
    starts_[0] = 0;
    std::size_t last = 0;
    for (std::size_t step = 1; step < bucketCount; ++step) {
        const double share = static_cast<double>(step) / bucketCount;
        const auto target = static_cast<Position>(share * share * (3 - 2 * share) * size());
        const auto equal = std::ranges::equal_range(order_, valueOf(order_[target]), {}, valueOf);
        for (const auto edge : {equal.begin(), equal.end()}) {
            const auto position = static_cast<Position>(edge - order_.begin());
            if (position > starts_[last]) {
                starts_[++last] = position;
                break;
            }
        }
    }
}

void SortedColumn::writeRanks(std::vector<Position>& ofRows, const std::stop_token& stop) const {
    resizeOnHugePages(ofRows, size());
    Position rank = 0;
    forEachIndex(0, size(), stop, [&](Position position) {
        rank = std::max(rank, position * Position{startsValue(position)});
        ofRows[rowAt(position)] = rank;
    });
}

std::size_t SortedColumn::bucketAt(Position position) const {
    return std::ranges::upper_bound(starts_, position) - starts_.begin() - 1;
}

std::size_t SortedColumn::bucketFor(double value) const {
    std::size_t bucket = 0;
    for (std::size_t step = bucketCount / 2; step > 0; step /= 2) {
        bucket += lowest_[bucket + step] <= value ? step : 0;
    }
    return bucket;
}

Position SortedColumn::endOf(std::span<const double> values, double value) const {
    const std::size_t bucket = bucketFor(value);
    if (hasOneValue(bucket)) {
        return start(bucket + 1);
    }
    const auto valueOf = [&](std::uint32_t entry) { return values[entry & ~newValueBit]; };
    const auto end = std::ranges::upper_bound(
        order_.begin() + start(bucket), order_.begin() + start(bucket + 1), value, {}, valueOf);
    return static_cast<Position>(end - order_.begin());
}

} // namespace fraudlens::trees
