#include "core/base/format.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace fraudlens {
namespace {

constexpr std::string_view undefinedFigure = "–";

std::string withThousandsMarks(double value, int decimals) {
    if (!std::isfinite(value)) {
        return std::string(undefinedFigure);
    }
    std::string text = fmt::format("{:.{}f}", std::abs(value), decimals);
    const bool negative = value < 0 && text.find_first_of("123456789") != std::string::npos;
    for (std::size_t end = std::min(text.find('.'), text.size()); end > 3; end -= 3) {
        text.insert(end - 3, ",");
    }
    return negative ? "-" + text : text;
}

} // namespace

std::string formatCount(double count) {
    return withThousandsMarks(count, 0);
}

std::string formatCount(double count, std::string_view one, std::string_view many) {
    const std::string number = formatCount(count);
    return fmt::format("{} {}", number, number == "1" ? one : many);
}

std::string formatAmount(double amount) {
    return withThousandsMarks(amount, 2);
}

std::string formatNumber(double value, int digits) {
    const double size = std::abs(value);
    if (std::isnan(value) || (size >= std::pow(10.0, digits - 1) && size < 1e15)) {
        return withThousandsMarks(value, 0);
    }
    return fmt::format("{:.{}g}", value + 0.0, digits);
}

std::string formatRounded(double value) {
    return formatNumber(parseExact(fmt::format("{:.2g}", value)).value_or(value), 2);
}

std::string formatRoundedPercent(std::optional<double> share) {
    return share && *share < 0.995 ? formatRounded(100 * *share) + "%" : formatPercent(share);
}

std::string formatScore(double score) {
    const int nines = score > 0.9 && score < 1 ? static_cast<int>(-std::log10(1 - score)) : 0;
    return formatNumber(score, std::min(3 + nines, 15));
}

std::string formatExact(double value) {
    return fmt::format("{}", value);
}

std::string formatPercent(std::optional<double> share) {
    if (!share || std::isnan(*share)) {
        return std::string(undefinedFigure);
    }
    const double percent = 100 * *share;
    if (percent == 0 || percent == 100) {
        return fmt::format("{:.0f}%", percent);
    }
    if (percent > 99.9 && percent < 100) {
        return fmt::format("{:.2f}%", std::min(percent, 99.99));
    }
    return std::abs(percent) < 1 ? fmt::format("{:.3g}%", percent)
                                 : fmt::format("{:.1f}%", percent);
}

std::string formatDuration(double seconds) {
    if (seconds < 0.9995) {
        return fmt::format("{:.0f} ms", 1000 * seconds);
    }
    if (seconds < 59.95) {
        return fmt::format("{:.1f} s", seconds);
    }
    const long whole = std::lround(seconds);
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string formatTimeLeft(double seconds) {
    const long whole = std::lround(std::ceil(seconds));
    return fmt::format("{}:{:02} left", whole / 60, whole % 60);
}

std::string formatDate(double seconds) {
    using namespace std::chrono;
    const year_month_day date{sys_days(days(std::lround(std::floor(seconds / 86400))))};
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::string formatList(std::span<const std::string> items, std::string_view conjunction) {
    if (items.size() < 2) {
        return items.empty() ? std::string() : items.front();
    }
    const bool holdCommas = std::ranges::any_of(
        items, [](const std::string& item) { return item.find(", ") != std::string::npos; });
    return fmt::format("{}{} {} {}",
                       fmt::join(items.first(items.size() - 1), holdCommas ? "; " : ", "),
                       holdCommas ? ";" : "", conjunction, items.back());
}

std::optional<double> parseExact(std::string_view text) {
    double value = 0;
    const char* const end = std::to_address(text.end());
    const auto result = fast_float::from_chars(std::to_address(text.begin()), end, value);
    if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

} // namespace fraudlens
