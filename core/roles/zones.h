#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace fraudlens {

struct ZoneAbbreviation {
    std::string_view name; ///< In lower case.
    int minutes;           ///< Ahead of UTC.
};

/// Where one stands for several zones, the one that payment processors mean by it.
[[nodiscard]] std::span<const ZoneAbbreviation> zoneAbbreviations();

/// The minutes ahead of UTC of "PDT", "UTC+2" or "-07:00".
[[nodiscard]] std::optional<int> fixedZone(std::string_view cell);

/// The same for a place such as "Europe/Paris", at a time by its own clock.
[[nodiscard]] std::optional<int> zoneOfPlace(const std::string& cell, double localTime);

} // namespace fraudlens
