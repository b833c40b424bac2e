#include "core/table/cell_values.h"

#include "core/base/format.h"
#include "core/table/words.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace fraudlens::reading {
namespace {

using namespace std::string_view_literals;

constexpr std::array minusSigns = {"-"sv, "−"sv, "–"sv};
constexpr std::array groupSpaces = {" "sv, "\u00A0"sv, "\u202F"sv, "\u2009"sv, "'"sv, "’"sv};
constexpr std::array currencies = {
    "$"sv,   "€"sv,   "£"sv,   "¥"sv,   "₹"sv,   "₩"sv,   "₽"sv,   "₺"sv,   "₪"sv,      "₦"sv,
    "₱"sv,   "฿"sv,   "₫"sv,   "₴"sv,   "￥"sv,  "R$"sv,  "US$"sv, "A$"sv,  "C$"sv,     "zł"sv,
    "Kč"sv,  "kr"sv,  "USD"sv, "EUR"sv, "GBP"sv, "CHF"sv, "JPY"sv, "CAD"sv, "AUD"sv,    "INR"sv,
    "CNY"sv, "BRL"sv, "SEK"sv, "NOK"sv, "DKK"sv, "PLN"sv, "MXN"sv, "ZAR"sv, "\u202F€"sv};

bool stripFront(std::string_view& text, std::span<const std::string_view> signs) {
    const auto sign = std::ranges::find_if(signs, [&](auto one) { return text.starts_with(one); });
    if (sign != signs.end()) {
        text.remove_prefix(sign->size());
    }
    return sign != signs.end();
}

bool stripBack(std::string_view& text, std::span<const std::string_view> signs) {
    std::size_t longest = 0;
    for (const std::string_view sign : signs) {
        longest = text.ends_with(sign) ? std::max(longest, sign.size()) : longest;
    }
    text.remove_suffix(longest);
    return longest > 0;
}

/// Leaves the digits and their marks, and gives the sign: 1, -1, or NaN if there are two.
double stripSigns(std::string_view& text, std::string_view& unitText) {
    int signs = 0;
    bool negative = false;
    bool unit = false;
    while (!text.empty() && !(isDigit(text.front()) && isDigit(text.back()))) {
        const std::string_view before = text;
        if (text.size() > 1 && text.front() == '(' && text.back() == ')') {
            text = text.substr(1, text.size() - 2);
            negative = ++signs > 0;
        } else if (stripFront(text, minusSigns) || stripBack(text, minusSigns)) {
            negative = ++signs > 0;
        } else if (stripFront(text, std::array{"+"sv})) {
            ++signs;
        } else if (!unit && (stripFront(text, currencies) || stripBack(text, currencies) ||
                             stripBack(text, std::array{"%"sv}))) {
            unit = true;
            unitText = text.data() == before.data() ? before.substr(text.size())
                                                    : before.substr(0, before.size() - text.size());
        } else {
            break;
        }
        text = trimmed(text);
    }
    return signs > 1 ? noValue : negative ? -1 : 1;
}

/// A sign and a code that are surely one currency get one mark.
std::int16_t currencyMark(std::string_view unit) {
    for (const auto& [sign, code] : {std::pair("€", "EUR"),
                                     {"\u202F€", "EUR"},
                                     {"£", "GBP"},
                                     {"US$", "USD"},
                                     {"$", "USD"},
                                     {"₹", "INR"},
                                     {"R$", "BRL"}}) {
        unit = unit == sign ? code : unit;
    }
    const auto* found = std::ranges::find(currencies, unit);
    return static_cast<std::int16_t>(found == currencies.end() ? 0
                                                               : found - currencies.begin() + 1);
}

/// Groups hold three digits; in Indian figures all but the last hold two.
double readUnsigned(std::string_view text, char decimalMark, std::string_view groupMark) {
    std::string plain;
    std::size_t groups = 0;
    std::size_t digits = 0;
    while (!text.empty()) {
        if (isDigit(text.front())) {
            plain += text.front();
            text.remove_prefix(1);
            ++digits;
        } else if (text.front() != decimalMark &&
                   (stripFront(text, std::array{groupMark}) || stripFront(text, groupSpaces))) {
            if (digits > 3 || digits < (groups == 0 ? 1 : 2) || plain.front() == '0') {
                return noValue;
            }
            ++groups;
            digits = 0;
        } else {
            break;
        }
    }
    if ((groups > 0 && digits != 3) || text.find(groupMark) != std::string_view::npos ||
        (plain.empty() && !text.starts_with(decimalMark))) {
        return noValue;
    }
    plain += text;
    std::ranges::replace(plain, decimalMark, '.');
    return parseExact(plain).value_or(noValue);
}

} // namespace

Readings readNumber(std::string_view cell) {
    if (std::ranges::none_of(cell, isDigit)) {
        return {};
    }
    std::string_view digits = cell;
    std::string_view unit;
    const double sign = stripSigns(digits, unit);
    Readings readings{sign * readUnsigned(digits, '.', ","), sign * readUnsigned(digits, ',', ".")};
    readings.mark = unit.empty() ? std::int16_t{0} : currencyMark(unit);
    // Dollars and pounds do not come in thousandths.
    if (!std::isnan(readings.first) && digits.find(',') != std::string_view::npos &&
        (cell.find('$') != std::string_view::npos || cell.find("£") != std::string_view::npos)) {
        readings.second = noValue;
    }
    return readings;
}

std::string_view currencyName(std::int16_t mark) {
    return currencies.at(static_cast<std::size_t>(mark - 1));
}

bool isIpAddress(std::string_view cell) {
    int parts = 0;
    for (const auto part : cell | std::views::split('.')) {
        const std::string_view digits(part.begin(), part.end());
        if (digits.empty() || digits.size() > 3 || !std::ranges::all_of(digits, isDigit) ||
            (digits.size() == 3 && digits > "255")) {
            return false;
        }
        ++parts;
    }
    return parts == 4;
}

bool isDigitString(std::string_view cell) {
    constexpr std::size_t exactDigits = 15;
    constexpr std::size_t longCode = 10;
    // pandas writes whole numbers so in a column with gaps.
    cell.remove_suffix(cell.ends_with(".0") ? 2 : 0);
    return cell.size() >= longCode && (cell.size() > exactDigits || cell.front() == '0') &&
           std::ranges::all_of(cell, isDigit);
}

bool isMissingWord(std::string_view cell) {
    constexpr std::size_t longest = 6;
    return cell.empty() ||
           (cell.size() <= longest && !isDigit(cell.front()) && isOneOf(cell, missingWords));
}

bool isMissingValue(std::string_view cell) {
    return isMissingWord(cell) || isOneOf(cell, missingValueWords);
}

std::span<const std::string_view> currencySigns() {
    return currencies;
}

std::span<const std::string_view> minusSpellings() {
    return minusSigns;
}

std::span<const std::string_view> groupingSpaces() {
    return groupSpaces;
}

} // namespace fraudlens::reading
