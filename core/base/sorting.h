#pragma once

#include <bit>
#include <cstdint>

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

} // namespace fraudlens
