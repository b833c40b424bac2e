#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

namespace fraudlens::reading {

inline constexpr double noValue = std::numeric_limits<double>::quiet_NaN();

/// A cell's value under each of two conventions; NaN where it breaks that convention's rules.
struct Readings {
    double first = noValue;  ///< With a decimal point, or with the day first.
    double second = noValue; ///< With a decimal comma, or with the month first.

    /// A zone in minutes ahead of UTC, or a currency as `currencyName` takes it; else 0.
    std::int16_t mark = 0;
    bool zoned = false; ///< Whether it names a zone, though that may be UTC.

    [[nodiscard]] bool any() const { return !std::isnan(first) || !std::isnan(second); }
};

// Every cell given to these functions is trimmed.

/// Accepts thousands marks, currency and percent signs, and accountants' negatives.
[[nodiscard]] Readings readNumber(std::string_view cell);

[[nodiscard]] std::string_view currencyName(std::int16_t mark);

/// Four numbers up to 255, parted by dots.
[[nodiscard]] bool isIpAddress(std::string_view cell);

/// Seconds since 1970, in UTC if the cell names a zone; for a time of day, since midnight.
[[nodiscard]] Readings readDateTime(std::string_view cell);

/// For a column known to hold dates: a spreadsheet's day count, or Unix time.
[[nodiscard]] Readings readNumberAsDate(std::string_view cell);

/// Digits that a number would not keep: too many for a double, or a long run with a zero in front.
[[nodiscard]] bool isDigitString(std::string_view cell);

/// The signs and codes that may stand beside a number.
[[nodiscard]] std::span<const std::string_view> currencySigns();
[[nodiscard]] std::span<const std::string_view> minusSpellings();
/// What may part thousands, besides a point or a comma.
[[nodiscard]] std::span<const std::string_view> groupingSpaces();

/// In lower case, parted by spaces.
inline constexpr std::string_view missingWords =
    "? na n/a nan null #n/a \\n <na> n.a. (null) <null>";
inline constexpr std::string_view missingValueWords =
    "- -- – — . none nil nat missing -nan inf -inf +inf infinity -infinity +infinity ∞ -∞ "
    "0000-00-00";

/// Empty, or a word for "missing" in any column: NA, null, a question mark.
[[nodiscard]] bool isMissingWord(std::string_view cell);

/// The same among numbers or dates, where "none", a dash and infinity are no values either.
[[nodiscard]] bool isMissingValue(std::string_view cell);

} // namespace fraudlens::reading
