#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace fraudlens::evaluating {

/// Sets one bit for each of `count` places, the lowest first, and clears the last word's others.
template <class Test>
void markWhere(std::size_t count, std::uint64_t* words, const Test& passes) {
    for (std::size_t first = 0; first < count; first += 64) {
        std::uint64_t word = 0;
        for (std::size_t place = std::min(count, first + 64); place-- > first;) {
            word = 2 * word + static_cast<std::uint64_t>(passes(place));
        }
        words[first / 64] = word;
    }
}

/// The same for the values from `least` to `most`, ends included.
void markBetween(std::span<const double> values, double least, double most, std::uint64_t* words);

} // namespace fraudlens::evaluating
