#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fraudlens {

[[nodiscard]] constexpr bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

[[nodiscard]] constexpr char lowerCase(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// For English keywords: letters outside ASCII stay as they are.
[[nodiscard]] std::string lowerCase(std::string_view text);

/// What two spellings of one category have in common: words lose their letter case and no-break
/// spaces. Codes, which are short or hold digits, stay as they are.
[[nodiscard]] std::string categoryKey(std::string_view level);

/// A whole number without zeros in front or `.0` behind; any other text as it is.
[[nodiscard]] std::string_view wholeNumberText(std::string_view text);

/// Without the spaces, no-break spaces, line ends and NULs around it.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Whether `word`, in any letter case, is in a list of lower-case words parted by spaces.
[[nodiscard]] bool isOneOf(std::string_view word, std::string_view list);

/// What true, false, yes, no and their initials mean, in any letter case.
[[nodiscard]] std::optional<bool> truthOf(std::string_view word);

/// A cell or a name cut to a length that suits a message.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t most = 40);

/// "a, b and 12 more".
[[nodiscard]] std::string shortList(std::span<const std::string> items, std::size_t most,
                                    std::string_view conjunction = "and");

/// The place of exactly this name, or else of the only one that differs in letter case alone.
[[nodiscard]] std::optional<std::size_t> findName(std::span<const std::string> names,
                                                  std::string_view name);

/// The end of a message that lists the names there are.
[[nodiscard]] std::string noSuchColumn(std::span<const std::string> names, std::string_view name);

} // namespace fraudlens
