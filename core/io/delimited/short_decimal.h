#pragma once

#include "core/table/words.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace fraudlens::reading {

/// The commonest cell: an optional minus, digits, and perhaps a mark and more digits.
///
/// A general parser spends half its time here on mispredicted branches, as sign and length change
/// from cell to cell. This one takes the sign and up to eight decimals at a time without one. It is
/// exact: the digits and the power of ten are both whole doubles, and the quotient is rounded once.
struct ShortDecimal {
    const char* end = nullptr; ///< Null if the text starts otherwise, or has too many digits.
    double value = 0;
    std::size_t wholeDigits = 0;
    std::size_t decimals = 0;
};

namespace digit_words {

inline constexpr std::size_t mostDigits = 19;

inline constexpr auto powersOfTen = [] {
    std::array<std::uint64_t, mostDigits + 1> powers{1};
    for (std::size_t index = 1; index < powers.size(); ++index) {
        powers[index] = 10 * powers[index - 1];
    }
    return powers;
}();

/// Of eight digits, one to a byte with the first in the lowest: pairs, then fours, then all.
inline std::uint64_t valueOf(std::uint64_t word) {
    word = (word * (10 * 0x100ULL + 1) >> 8U) & 0x00FF00FF00FF00FFULL;
    word = (word * (100 * 0x10000ULL + 1) >> 16U) & 0x0000FFFF0000FFFFULL;
    return word * (10000 * 0x100000000ULL + 1) >> 32U;
}

/// Writes the digits at the start of `text`, up to eight, after `number`. False if there were
/// fewer.
[[gnu::always_inline]] inline bool append(const char*& text, std::uint64_t& number) {
    std::uint64_t word = 0;
    std::memcpy(&word, text, sizeof word);
    word ^= 0x3030303030303030ULL;
    const std::uint64_t others = ((word + 0x7676767676767676ULL) | word) & 0x8080808080808080ULL;
    if (others == 0) {
        number = number * powersOfTen[8] + valueOf(word);
        text += 8;
        return true;
    }
    const auto count = static_cast<std::size_t>(std::countr_zero(others)) / 8;
    number = number * powersOfTen[count] + valueOf(word << 8U << (56 - 8 * count));
    text += count;
    return false;
}

inline void appendSingly(const char*& text, std::size_t most, std::uint64_t& number) {
    for (const char* const end = text + most; text != end && isDigit(*text); ++text) {
        number = 10 * number + static_cast<std::uint64_t>(*text - '0');
    }
}

} // namespace digit_words

/// The caller must check that the cell ends where the number does.
[[gnu::always_inline]] inline ShortDecimal readShortDecimal(std::string_view text, char mark) {
    using namespace digit_words;
    constexpr std::size_t mostWhole = 9;
    if (std::endian::native != std::endian::little || text.size() < mostWhole + mostDigits + 2) {
        return {};
    }
    const std::uint64_t negative = text.front() == '-' ? 1 : 0;
    const char* const begin = text.data() + negative;
    const char* at = begin;
    std::uint64_t digits = 0;
    appendSingly(at, mostWhole, digits);
    const auto wholeDigits = static_cast<std::size_t>(at - begin);
    std::size_t decimals = 0;
    if (*at == mark) {
        const char* const first = ++at;
        if (append(at, digits)) {
            if (append(at, digits)) {
                appendSingly(at, 2, digits);
            }
        }
        decimals = static_cast<std::size_t>(at - first);
    }
    if (wholeDigits == 0 || wholeDigits + decimals > mostDigits || digits > 1ULL << 53U) {
        return {};
    }
    const double size = static_cast<double>(static_cast<std::int64_t>(digits)) /
                        static_cast<double>(static_cast<std::int64_t>(powersOfTen[decimals]));
    return {at, std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | negative << 63U),
            wholeDigits, decimals};
}

} // namespace fraudlens::reading
