#include "core/table/words.h"

#include "core/base/format.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = lowerCase(letter);
    }
    return lower;
}

std::string categoryKey(std::string_view level) {
    if (level.size() < 3 || std::ranges::any_of(level, isDigit)) {
        return std::string(level);
    }
    constexpr std::string_view noBreakSpace = "\u00a0";
    std::string key = lowerCase(level);
    for (std::size_t at = 0; (at = key.find(noBreakSpace, at)) != std::string::npos;) {
        key.replace(at, noBreakSpace.size(), " ");
    }
    return key;
}

std::string_view wholeNumberText(std::string_view text) {
    const std::string_view whole = text.substr(0, text.find('.'));
    if (whole.empty() || !std::ranges::all_of(whole, isDigit) ||
        text.find_first_not_of('0', whole.size() + 1) != std::string_view::npos) {
        return text;
    }
    return whole.substr(std::min(whole.find_first_not_of('0'), whole.size() - 1));
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view noBreakSpace = "\u00A0";
    const auto isSpace = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
    while (!text.empty() && (isSpace(text.front()) || text.starts_with(noBreakSpace))) {
        text.remove_prefix(isSpace(text.front()) ? 1 : noBreakSpace.size());
    }
    while (!text.empty() && (isSpace(text.back()) || text.ends_with(noBreakSpace))) {
        text.remove_suffix(isSpace(text.back()) ? 1 : noBreakSpace.size());
    }
    return text;
}

bool isOneOf(std::string_view word, std::string_view list) {
    const auto lower = [](char letter) { return lowerCase(letter); };
    while (word.size() <= list.size() && !list.empty()) {
        const std::string_view entry = list.substr(0, list.find(' '));
        if (std::ranges::equal(word, entry, {}, lower)) {
            return true;
        }
        list.remove_prefix(std::min(entry.size() + 1, list.size()));
    }
    return false;
}

std::optional<bool> truthOf(std::string_view word) {
    if (isOneOf(word, "true yes t y")) {
        return true;
    }
    return isOneOf(word, "false no f n") ? std::optional(false) : std::nullopt;
}

std::string shortened(std::string_view text, std::size_t most) {
    std::size_t end = std::min(text.size(), most);
    while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) >> 6U) == 2) {
        --end; // Not in the middle of a character.
    }
    std::string shown(text.substr(0, end));
    std::ranges::replace_if(
        shown, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
    return end < text.size() ? shown + "…" : shown;
}

std::string shortList(std::span<const std::string> items, std::size_t most,
                      std::string_view conjunction) {
    std::vector<std::string> shown;
    for (const std::string& item : items.first(std::min(most, items.size()))) {
        shown.push_back(shortened(item, 60));
    }
    if (items.size() > most) {
        shown.push_back(formatCount(items.size() - most) + " more");
    }
    return formatList(shown, conjunction);
}

std::optional<std::size_t> findName(std::span<const std::string> names, std::string_view name) {
    auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        const auto alike = [lower = lowerCase(name)](const std::string& other) {
            return other.size() == lower.size() && lowerCase(other) == lower;
        };
        if (std::ranges::count_if(names, alike) != 1) {
            return std::nullopt;
        }
        found = std::ranges::find_if(names, alike);
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::string noSuchColumn(std::span<const std::string> names, std::string_view name) {
    return fmt::format("there is no column \"{}\". The columns are {}.", name,
                       shortList(names, 40));
}

} // namespace fraudlens
