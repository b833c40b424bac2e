#include "core/roles/event_time.h"

#include "core/base/format.h"
#include "core/roles/pick_time.h"
#include "core/roles/zones.h"
#include "core/table/cell_values.h"
#include "core/table/words.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <map>

namespace fraudlens {
namespace {

using reading::noValue;

double monthOf(const std::string& word) {
    constexpr std::array names{"jan", "feb", "mar", "apr", "may", "jun",
                               "jul", "aug", "sep", "oct", "nov", "dec"};
    const auto* found = std::ranges::find(names, lowerCase(word.substr(0, 3)));
    return found == names.end() ? parseExact(word).value_or(noValue)
                                : static_cast<double>(found - names.begin() + 1);
}

std::vector<double> numbersOf(const Column& column) {
    if (!column.isCoded()) {
        return column.numbers.toVector();
    }
    std::vector<double> ofLevel(column.levels.size());
    std::ranges::transform(column.levels, ofLevel.begin(), monthOf);
    std::vector<double> numbers(column.codes.size());
    std::ranges::transform(column.codes, numbers.begin(), [&](std::uint32_t code) {
        return code == missingCode ? noValue : ofLevel[code];
    });
    return numbers;
}

double midnightOf(double year, double month, double dayOfMonth) {
    const bool possible = year >= 0 && year < 3000 && month >= 1 && month <= 12 &&
                          dayOfMonth >= 1 && dayOfMonth <= 31;
    if (!possible) {
        return noValue;
    }
    const auto date = std::chrono::year(static_cast<int>(year < 100 ? 2000 + year : year)) /
                      static_cast<int>(month) / static_cast<int>(dayOfMonth);
    return date.ok() ? secondsPerDay * std::chrono::sys_days(date).time_since_epoch().count()
                     : noValue;
}

double secondsOfDigits(double digits) {
    return 3600 * std::floor(digits / 1e4) + 60 * std::fmod(std::floor(digits / 100), 100) +
           std::fmod(digits, 100);
}

/// Another file may be in milliseconds where training was in seconds.
double secondsOfUnix(double value, double units) {
    for (const double other : {1.0, 1e3, 1e6, 1e9}) {
        units = value >= 3e8 * other && value <= 5e9 * other ? other : units;
    }
    return value / units;
}

void addClock(std::span<double> times, const Column& part, double secondsEach, unsigned digits) {
    const bool timeOfDay = part.kind == ColumnKind::DateTime;
    const std::vector<double> values = numbersOf(part);
    for (Row row = 0; row < values.size(); ++row) {
        // A row that lacks its clock still has its day.
        if (!std::isnan(values[row])) {
            const double local = timeOfDay ? part.localTime(row) : 0;
            times[row] += timeOfDay    ? local - secondsPerDay * std::floor(local / secondsPerDay)
                          : digits > 0 ? secondsOfDigits(values[row] * (digits == 4 ? 100 : 1))
                                       : values[row] * secondsEach;
        }
    }
}

/// Moves each time from its own clock to UTC, and returns how many minutes each was ahead. A row
/// that names no zone is taken to be in UTC.
std::vector<std::int16_t> applyZones(std::span<double> times, const Column& zones) {
    constexpr double quarterHour = 900;
    std::vector<std::optional<int>> fixed(zones.levels.size());
    std::ranges::transform(zones.levels, fixed.begin(), fixedZone);
    std::map<std::pair<std::uint32_t, double>, int> ofPlaces;
    std::vector<std::int16_t> marks(times.size());
    for (Row row = 0; row < zones.codes.size(); ++row) {
        const std::uint32_t code = zones.codes[row];
        if (code == missingCode || std::isnan(times[row])) {
            continue;
        }
        int minutes = fixed[code].value_or(0);
        if (!fixed[code]) {
            const auto [known, isNew] =
                ofPlaces.try_emplace({code, std::floor(times[row] / quarterHour)});
            if (isNew) {
                known->second = zoneOfPlace(zones.levels[code], times[row]).value_or(0);
            }
            minutes = known->second;
        }
        marks[row] = static_cast<std::int16_t>(minutes);
        times[row] -= 60.0 * minutes;
    }
    return marks;
}

} // namespace

std::vector<std::string> TimeParts::all() const {
    std::vector<std::string> names = date;
    names.insert(names.end(), clock.begin(), clock.end());
    if (!zone.empty()) {
        names.push_back(zone);
    }
    return names;
}

std::shared_ptr<const Column> eventTime(const std::shared_ptr<const Table>& table,
                                        const TimeParts& parts) {
    const auto column = [&](const std::string& name) -> const Column& {
        return table->columns[table->require(name)];
    };
    const Column& first = column(parts.date.front());
    if (parts.all().size() == 1 && parts.unixUnits == 0) {
        return {table, &first};
    }
    Column time{.name = parts.lead(),
                .kind = ColumnKind::DateTime,
                .hasClock = !parts.clock.empty() || parts.unixUnits > 0 || !parts.zone.empty()};
    std::vector<double> times = numbersOf(first);
    if (parts.unixUnits > 0) {
        std::ranges::for_each(
            times, [&](double& value) { value = secondsOfUnix(value, parts.unixUnits); });
    } else if (parts.date.size() == 1) {
        for (Row row = 0; row < times.size(); ++row) {
            const double local = first.localTime(row);
            times[row] =
                parts.clock.empty() ? local : secondsPerDay * std::floor(local / secondsPerDay);
        }
    } else {
        const std::vector<double> months = numbersOf(column(parts.date[1]));
        const std::vector<double> days = numbersOf(column(parts.date[2]));
        for (Row row = 0; row < times.size(); ++row) {
            times[row] = midnightOf(times[row], months[row], days[row]);
        }
    }
    double secondsEach = 3600;
    for (const std::string& name : parts.clock) {
        addClock(times, column(name), secondsEach, parts.clockDigits);
        secondsEach /= 60;
    }
    if (!parts.zone.empty()) {
        time.marks = applyZones(times, column(parts.zone));
    }
    time.numbers = std::move(times);
    time.missing = time.numbers.countNan();
    return std::make_shared<const Column>(std::move(time));
}

std::shared_ptr<const Column> eventTimeIfPresent(const std::shared_ptr<const Table>& table,
                                                 const TimeParts& parts) {
    const std::vector<std::string> names = parts.all();
    const auto isPresent = [&](const std::string& name) { return table->find(name).has_value(); };
    return !names.empty() && std::ranges::all_of(names, isPresent) ? eventTime(table, parts)
                                                                   : nullptr;
}

std::shared_ptr<const Column> asDates(const Table& table, const Column& column) {
    if (column.kind == ColumnKind::DateTime) {
        return column.hasDate ? std::shared_ptr<const Column>(borrowed(table), &column) : nullptr;
    }
    if (!guessing::looksLikeUnixTime(column)) {
        return nullptr;
    }
    return eventTime(borrowed(table),
                     {.date = {column.name}, .unixUnits = guessing::unixUnitsOf(column, {})});
}

std::shared_ptr<const Column> labelTimeOf(const std::shared_ptr<const Table>& table,
                                          const std::string& column, const TimeParts& event) {
    const Column& cells = table->columns[table->require(column)];
    const bool numbers = cells.kind == ColumnKind::Number;
    const double units =
        numbers && event.unixUnits == 0 ? guessing::unixUnitsOf(cells, {}) : event.unixUnits;
    return eventTime(table, {{column}, {}, numbers ? units : 0});
}

} // namespace fraudlens
