#pragma once

#include "core/base/error.h"
#include "core/table/words.h"

#include <algorithm>

namespace fraudlens {

/// The enumerator whose place in `spellings` holds `name`. `what` is a noun for the message.
template <class Enum>
[[nodiscard]] Enum parseSpelling(std::span<const std::string_view> spellings, std::string_view name,
                                 std::string_view what) {
    const auto found = std::ranges::find(spellings, lowerCase(name));
    if (found == spellings.end()) {
        const std::vector<std::string> all(spellings.begin(), spellings.end());
        throw InputError("\"" + std::string(name) + "\" is no " + std::string(what) +
                         ". The choices are " + shortList(all, all.size()) + ".");
    }
    return static_cast<Enum>(found - spellings.begin());
}

} // namespace fraudlens
