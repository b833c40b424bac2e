#include "core/base/error.h"
#include "core/base/format.h"
#include "core/roles/roles.h"
#include "core/table/words.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace fraudlens {
namespace {

constexpr double longestDays = 730;

std::optional<double> hoursOf(std::string_view window) {
    const char unit = window.empty() ? ' ' : lowerCase(window.back());
    const auto number = unit == 'h' || unit == 'd'
                            ? parseExact(trimmed(window.substr(0, window.size() - 1)))
                            : std::nullopt;
    return number ? std::optional(*number * (unit == 'd' ? 24 : 1)) : std::nullopt;
}

} // namespace

std::vector<double> defaultHistoryWindows() {
    return parseWindows("1h,1d,7d,30d");
}

std::vector<double> parseWindows(std::string_view text) {
    constexpr std::size_t most = 8;
    std::vector<double> windows;
    for (const auto part : text | std::views::split(',')) {
        const std::string_view window = trimmed(std::string_view(part.begin(), part.end()));
        const std::optional<double> hours = hoursOf(window);
        if (!hours || *hours <= 0 || *hours > 24 * longestDays) {
            throw InputError(
                fmt::format("\"{}\" is not a length of time. Write hours or days up to {}d, as in "
                            "1h,1d,7d,30d.",
                            shortened(window), longestDays));
        }
        windows.push_back(*hours);
    }
    std::ranges::sort(windows);
    windows.erase(std::ranges::unique(windows).begin(), windows.end());
    if (windows.empty() || windows.size() > most) {
        throw InputError(fmt::format("State from 1 to {} windows.", most));
    }
    return windows;
}

std::string windowsText(std::span<const double> hours) {
    std::vector<std::string> parts;
    for (const double length : hours) {
        parts.push_back(std::fmod(length, 24) == 0 ? formatExact(length / 24) + "d"
                                                   : formatExact(length) + "h");
    }
    return fmt::format("{}", fmt::join(parts, ","));
}

double checkedLabelDelay(double days) {
    if (std::isnan(days) || days < 0 || days > longestDays) {
        throw InputError(fmt::format("The label delay must be from 0 to {} days.", longestDays));
    }
    return days;
}

bool isHistoryName(const Table& table, std::string_view name) {
    const std::string lower = lowerCase(name);
    return hoursOf(name.substr(name.rfind('_') + 1)) &&
           std::ranges::any_of(table.columns, [&](const Column& column) {
               return lower.starts_with(lowerCase(column.name) + "_");
           });
}

bool isTextMeasureName(const Table& table, std::string_view name) {
    using namespace text_measure;
    return std::ranges::any_of(std::array{length, digits, capitals, domain},
                               [&](std::string_view ending) {
                                   return name.ends_with(ending) &&
                                          table.find(name.substr(0, name.size() - ending.size()));
                               });
}

RoleChoices withEntity(const Table& table, const Roles& roles, std::size_t column, bool entity) {
    RoleChoices choices = roles.choices;
    std::vector<std::size_t> columns = roles.entities;
    std::erase(columns, column);
    if (entity) {
        columns.push_back(column);
    }
    choices.entities.emplace();
    for (const std::size_t place : columns) {
        choices.entities->push_back(table.columns[place].name);
    }
    return choices;
}

} // namespace fraudlens
