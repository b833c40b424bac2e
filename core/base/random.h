#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <ranges>
#include <string_view>
#include <utility>

namespace fraudlens {

/// The SplitMix64 finaliser: every bit of the input affects every bit of the result.
[[nodiscard]] constexpr std::uint64_t mixBits(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31U);
}

/// The same for numbers that are equal, and for every NaN.
[[nodiscard]] inline std::uint64_t numberHash(double number) {
    // Adding zero turns -0 into 0.
    return std::isnan(number) ? 1 : mixBits(std::bit_cast<std::uint64_t>(number + 0.0));
}

inline constexpr std::uint64_t goldenStep = 0x9E3779B97F4A7C15ULL;

/// An independent seed for one part of some work, fixed before the work is scheduled.
[[nodiscard]] constexpr std::uint64_t deriveSeed(std::uint64_t seed, std::uint64_t part) {
    return mixBits(mixBits(seed + goldenStep) + (part + 1) * goldenStep);
}

[[nodiscard]] constexpr std::uint64_t deriveSeed(std::uint64_t seed, std::string_view part) {
    for (const char letter : part) {
        seed = deriveSeed(seed, static_cast<unsigned char>(letter));
    }
    return seed;
}

/// Random numbers that are the same everywhere, which the standard distributions are not.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t next() { return mixBits(state_ += goldenStep); }

    /// In [0, bound).
    constexpr std::uint64_t below(std::uint64_t bound) {
        __extension__ using Wide = unsigned __int128;
        return static_cast<std::uint64_t>((static_cast<Wide>(next()) * bound) >> 64U);
    }

    /// In [0, 1).
    constexpr double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

    /// Standard normal.
    double normal();

    template <std::ranges::random_access_range Items>
    constexpr void shuffle(Items& items) {
        for (std::size_t left = std::ranges::size(items); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::uint64_t state_;
};

} // namespace fraudlens
