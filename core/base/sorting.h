#pragma once

#include <hwy/contrib/sort/vqsort.h>

#include <bit>
#include <cstdint>
#include <vector>

namespace fraudlens {

inline constexpr std::uint64_t signBit = std::uint64_t{1} << 63U;

/// Whole numbers in the order of the values. Both zeros have the same.
[[nodiscard]] inline std::uint64_t sortKeyOf(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);
    return (bits & signBit) != 0 ? ~bits : bits | signBit;
}

[[nodiscard]] inline double valueOfSortKey(std::uint64_t key) {
    return std::bit_cast<double>((key & signBit) != 0 ? key & ~signBit : ~key);
}

/// Ascending, with vector instructions. No value may be NaN.
template <class Number>
void sortNumbers(std::vector<Number>& values) {
    static thread_local const hwy::Sorter sorter;
    sorter(values.data(), values.size(), hwy::SortAscending());
}

} // namespace fraudlens
