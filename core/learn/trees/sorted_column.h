#pragma once

#include "core/learn/contract/matrix.h"

#include <array>
#include <stop_token>

namespace fraudlens::trees {

inline constexpr std::size_t bucketCount = 256;

/// An index into a column's sorted order. A value's rank is the first position that holds it.
using Position = std::uint32_t;

/// A presorted column: its rows by ascending value, cut into quantile buckets that never part equal
/// values. It covers every row and only guides the search, so all folds share it and learn nothing
/// from it.
class SortedColumn {
public:
    static constexpr std::size_t maxRows = std::size_t{1} << 30U;

    SortedColumn(std::span<const double> values, const std::stop_token& stop);

    [[nodiscard]] Position size() const { return static_cast<Position>(order_.size()); }
    [[nodiscard]] Row rowAt(Position position) const { return order_[position] & ~newValueBit; }
    [[nodiscard]] bool startsValue(Position position) const {
        return (order_[position] & newValueBit) != 0;
    }

    void writeRanks(std::vector<Position>& ofRows, const std::stop_token& stop) const;

    /// Each row's bucket.
    [[nodiscard]] std::span<const std::uint8_t> buckets() const { return buckets_; }
    /// Unused buckets, and the one past the last, start at `size()`.
    [[nodiscard]] Position start(std::size_t bucket) const { return starts_[bucket]; }
    [[nodiscard]] std::size_t usedBuckets() const { return usedBuckets_; }
    [[nodiscard]] double lowest(std::size_t bucket) const { return lowest_[bucket]; }
    [[nodiscard]] bool hasOneValue(std::size_t bucket) const { return hasOneValue_[bucket]; }

    [[nodiscard]] std::size_t bucketAt(Position position) const;
    /// The last bucket whose lowest value is at most `value`. There must be one.
    [[nodiscard]] std::size_t bucketFor(double value) const;
    /// The first position whose value is above `value`, which is at least the column's lowest.
    [[nodiscard]] Position endOf(std::span<const double> values, double value) const;

private:
    static constexpr std::uint32_t newValueBit = 1U << 31U;

    void sort(std::span<const double> values, const std::stop_token& stop);
    void placeBuckets(std::span<const double> values);

    std::vector<std::uint32_t> order_;
    std::vector<std::uint8_t> buckets_;
    std::array<Position, bucketCount + 1> starts_{};
    std::array<double, bucketCount> lowest_{};
    std::array<bool, bucketCount> hasOneValue_{};
    std::size_t usedBuckets_ = 0;
};

} // namespace fraudlens::trees
