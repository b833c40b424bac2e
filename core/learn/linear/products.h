#pragma once

#include <span>

namespace fraudlens::linear {

/// Lengths are multiples of this, and sums run in this many strands. So every instruction set gives
/// the same result.
inline constexpr std::size_t productStrands = 64;

[[nodiscard]] float dotProduct(std::span<const float> one, const float* other);
void addMultiple(float* sum, float factor, std::span<const float> values);

} // namespace fraudlens::linear
