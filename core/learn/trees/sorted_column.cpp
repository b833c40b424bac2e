#include "core/learn/trees/sorted_column.h"

#include "core/base/error.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <ranges>

namespace fraudlens::trees {
namespace {

/// Half of a value's bits above its row's number.
using SortItem = std::uint64_t;

/// Bits that compare as the values do. Adding zero turns -0 into 0.
std::uint64_t orderedBits(double value) {
    const auto bits = std::bit_cast<std::int64_t>(value + 0.0);
    return static_cast<std::uint64_t>(bits ^ ((bits >> 63) | std::numeric_limits<int64_t>::min()));
}

void sortByUpperHalf(std::span<SortItem> items, std::span<SortItem> spare,
                     const std::stop_token& stop) {
    constexpr std::size_t digits = 2048;
    if (items.size() < digits / 4) {
        std::ranges::sort(items);
        return;
    }
    std::span<SortItem> from = items;
    std::span<SortItem> to = spare.first(items.size());
    for (unsigned shift = 32; shift < 64; shift += 11) {
        throwIfStopped(stop);
        std::array<std::uint32_t, digits> next{};
        for (const SortItem item : from) {
            ++next[(item >> shift) % digits];
        }
        if (next[(from[0] >> shift) % digits] == from.size()) {
            continue;
        }
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
        for (const SortItem item : from) {
            to[next[(item >> shift) % digits]++] = item;
        }
        std::swap(from, to);
    }
    if (from.data() != items.data()) {
        std::ranges::copy(from, items.begin());
    }
}

} // namespace

SortedColumn::SortedColumn(std::span<const double> values, const std::stop_token& stop)
    : order_(values.size()), buckets_(values.size()) {
    sort(values, stop);
    placeBuckets(values);
    for (std::size_t bucket = 0; bucket < bucketCount; ++bucket) {
        throwIfStopped(stop);
        const Position begin = starts_[bucket];
        const Position end = starts_[bucket + 1];
        lowest_[bucket] =
            begin < end ? values[rowAt(begin)] : std::numeric_limits<double>::infinity();
        hasOneValue_[bucket] = begin == end || values[rowAt(end - 1)] == lowest_[bucket];
        for (Position position = begin; position < end; ++position) {
            buckets_[rowAt(position)] = static_cast<std::uint8_t>(bucket);
        }
    }
}

// The upper half of the bits settles most of the order, and the lower half the runs that are left.
void SortedColumn::sort(std::span<const double> values, const std::stop_token& stop) {
    std::vector<SortItem> storage(2 * values.size());
    const std::span items = std::span(storage).first(values.size());
    const std::span spare = std::span(storage).last(values.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
        items[row] = (orderedBits(values[row]) >> 32U << 32U) | row;
    }
    sortByUpperHalf(items, spare, stop);
    for (std::size_t begin = 0, end = 0; begin < items.size(); begin = end) {
        throwIfStopped(stop);
        while (end < items.size() && items[end] >> 32U == items[begin] >> 32U) {
            ++end;
        }
        if (end - begin > 1) {
            const std::span run = items.subspan(begin, end - begin);
            for (SortItem& item : run) {
                const auto row = static_cast<Row>(item);
                item = (orderedBits(values[row]) << 32U) | row;
            }
            sortByUpperHalf(run, spare, stop);
        }
        for (std::size_t at = begin; at < end; ++at) {
            const bool isNew = at == begin || items[at] >> 32U != items[at - 1] >> 32U;
            order_[at] = static_cast<Row>(items[at]) | (isNew ? newValueBit : 0);
        }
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
