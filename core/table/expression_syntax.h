#pragma once
// Quotes, brackets and joining words, which are found without knowing any column.

#include "core/table/words.h"

#include <algorithm>
#include <cstdint>

namespace fraudlens {

inline constexpr std::string_view keyWords = "and or not in between like is null";

[[nodiscard]] bool continuesName(char letter);

/// Where the quote that opens at this place closes; the place itself if none does.
[[nodiscard]] std::size_t endOfQuote(std::string_view text, std::size_t at);

/// A mark inside the text is doubled.
[[nodiscard]] std::string inQuotes(std::string_view text, char mark);
/// The reverse. The text begins and ends with its mark.
[[nodiscard]] std::string outOfQuotes(std::string_view quoted);

/// A value that matches in this letter case only.
[[nodiscard]] std::string exactValue(std::string_view text);

/// For each byte: whether it stands outside all quotes and brackets. An outermost bracket does.
[[nodiscard]] std::vector<bool> outerBytes(std::string_view text);

/// Whether one pair of brackets holds it all.
[[nodiscard]] bool isBracketed(std::string_view text);

/// Whether `word` stands at this place, with a space or a bracket on either side.
[[nodiscard]] bool isWordAt(std::string_view text, std::size_t at, std::string_view word);

/// At each `joint` that stands as a word outside quotes and brackets. The `and` of a `between` is
/// none.
[[nodiscard]] std::vector<std::string_view> splitAtJoint(std::string_view text,
                                                         std::string_view joint);

struct CaselessHash {
    /// FNV-1a, with the bit of the letter case set in every byte.
    std::size_t operator()(std::string_view text) const {
        std::uint64_t hash = 0xcbf29ce484222325;
        for (const char letter : text) {
            hash = (hash ^ (static_cast<unsigned char>(letter) | 0x20U)) * 0x100000001b3;
        }
        return hash;
    }
};

struct CaselessEqual {
    bool operator()(std::string_view one, std::string_view other) const {
        return std::ranges::equal(
            one, other, [](char left, char right) { return lowerCase(left) == lowerCase(right); });
    }
};

} // namespace fraudlens
