#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace fraudlens {

/// Rounded to a whole number, with thousands marks: "284,807".
[[nodiscard]] std::string formatCount(double count);

/// A count with its noun: "1 fraud", "492 frauds".
[[nodiscard]] std::string formatCount(double count, std::string_view one, std::string_view many);

/// Two decimals, with thousands marks: "19,656.53".
[[nodiscard]] std::string formatAmount(double amount);

/// To two significant digits, for an estimate: "20,000", "4.6".
[[nodiscard]] std::string formatRounded(double value);

/// The same for a share: "82%", "0.17%". Only a share of 1 shows as 100%.
[[nodiscard]] std::string formatRoundedPercent(std::optional<double> share);

/// About `digits` significant digits, for reading: "0.00173", "-4.61", "12,346".
[[nodiscard]] std::string formatNumber(double value, int digits = 4);

/// As formatNumber, with more digits near 1, where scores crowd: "0.46", "0.999991".
[[nodiscard]] std::string formatScore(double score);

/// The shortest text that reads back as the same value.
[[nodiscard]] std::string formatExact(double value);

/// "81.7%", "0.173%", or a dash when undefined. Only a share of 1 shows as 100%.
[[nodiscard]] std::string formatPercent(std::optional<double> share);

/// "12 ms", "4.2 s", "3:05".
[[nodiscard]] std::string formatDuration(double seconds);

/// "0:38 left".
[[nodiscard]] std::string formatTimeLeft(double seconds);

/// Seconds since 1970 as "2018-07-25".
[[nodiscard]] std::string formatDate(double seconds);

/// "a", "a and b", "a, b and c".
[[nodiscard]] std::string formatList(std::span<const std::string> items,
                                     std::string_view conjunction = "and");

/// The finite number that the whole of `text` spells with a decimal point, in any locale.
[[nodiscard]] std::optional<double> parseExact(std::string_view text);

} // namespace fraudlens
