#include "core/roles/pick_time.h"

#include "core/base/error.h"
#include "core/roles/future.h"
#include "core/roles/zones.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace fraudlens::guessing {
namespace {

bool allWithin(const Column& column, double least, double most) {
    return std::ranges::none_of(column.numbers,
                                [&](double value) { return value < least || value > most; });
}

/// A few cells may hold 0 for a time that nobody recorded.
bool mostlyWithin(const Column& column, double least, double most) {
    const auto outside = std::ranges::count_if(
        column.numbers, [&](double value) { return value < least || value > most; });
    return 100 * static_cast<std::size_t>(outside) < column.numbers.size() - column.missing;
}

double latestOf(const Column& column) {
    double latest = 0;
    for (const double time : column.numbers) {
        latest = time > latest ? time : latest;
    }
    return latest;
}

bool isOtherEvent(const NameWords& name) {
    return name.has(hint::otherEvent, hint::labelEvent, hint::reported, Owner::Person,
                    Owner::Account);
}

/// Whether nearly all rows follow it, the oldest or the newest first.
bool ordersTheRows(const Column& column) {
    constexpr std::size_t sampled = 1000;
    std::array<std::size_t, 2> steps{};
    const std::size_t stride = column.numbers.size() / sampled + 1;
    for (std::size_t row = 1; row < column.numbers.size(); row += stride) {
        steps[0] += column.numbers[row] > column.numbers[row - 1] ? 1 : 0;
        steps[1] += column.numbers[row] < column.numbers[row - 1] ? 1 : 0;
    }
    return std::ranges::max(steps) > 20 * (std::ranges::min(steps) + 1);
}

/// The event's own time is named so, has no gaps, orders the rows, and comes from no lookup table.
double fitAsEventTime(const ColumnProfile& profile) {
    const double gaps = static_cast<double>(profile.column->missing) /
                        static_cast<double>(profile.column->numbers.size());
    return (profile.name.has(hint::event) ? 30 : 0) - (isOtherEvent(profile.name) ? 50 : 0) +
           (profile.name.is(hint::moment) ? 20 : 0) + (ordersTheRows(*profile.column) ? 5 : 0) -
           (profile.lookedUp ? 25 : 0) - 60 * gaps;
}

double scoreAsDate(const ColumnProfile& profile) {
    if (profile.column->missing > profile.filled || !profile.column->hasDate ||
        isBirthName(profile.name)) {
        return 0;
    }
    return std::max(1.0, 100 + fitAsEventTime(profile) + (profile.column->hasClock ? 10 : 0) +
                             std::min(latestOf(*profile.column) / 1e10, 0.9));
}

double scoreAsNumber(const ColumnProfile& profile) {
    if (profile.distinct >= 2 && isTimeName(profile.name)) {
        return unitOf(profile) == TimeUnit::Days ? 70 : 75;
    }
    if (profile.distinct <= ColumnProfile::many || profile.column->missing > profile.filled ||
        isBirthName(profile.name) || !looksLikeUnixTime(*profile.column)) {
        return 0;
    }
    return std::max(1.0, 60 + fitAsEventTime(profile) / 2);
}

/// A column beside the time, or named so, whose every value is a zone. A customer's own zone says
/// nothing of a clock that is in UTC.
void addZone(TimeParts& parts, const Candidates& from) {
    std::vector<std::size_t> places;
    bool hasClock = !parts.clock.empty();
    for (const std::string& name : parts.all()) {
        const auto part = std::ranges::find(
            from.profiles, name, [](const ColumnProfile& one) { return one.column->name; });
        if (!part->column->marks.empty() || part->name.has(hint::inUtc)) {
            return;
        }
        hasClock |= part->is(ColumnKind::DateTime) && part->column->hasClock;
        places.push_back(static_cast<std::size_t>(part - from.profiles.begin()));
    }
    for (const std::size_t column : from.columns) {
        const ColumnProfile& profile = from.profiles[column];
        const std::vector<std::string>& values = profile.column->levels;
        const bool beside = std::ranges::count(places, column - 1) > 0;
        if (!hasClock || values.empty() || profile.lookedUp ||
            profile.column->missing > profile.filled ||
            !(beside || (profile.name.has(hint::zone) &&
                         profile.name.hasOnly(hint::zone, hint::moment, hint::event)))) {
            continue;
        }
        const auto isFixed = [](const std::string& value) { return fixedZone(value).has_value(); };
        const auto isZone = [&](const std::string& value) {
            return isFixed(value) || (beside && zoneOfPlace(value, 0));
        };
        if (std::ranges::all_of(values, isZone)) {
            parts.zone = profile.column->name;
            parts.zoneIsPlace = !std::ranges::all_of(values, isFixed);
            return;
        }
    }
}

/// Some programs write a date as its midnight.
bool holdsDaysAlone(const Column& dates) {
    for (Row row = 0; dates.hasClock && row < dates.numbers.size(); ++row) {
        if (std::fmod(dates.localTime(row), secondsPerDay) > 0) {
            return false;
        }
    }
    return dates.hasDate;
}

/// The column that is called by this hint, as in `month` or `tx_month`, and holds such numbers.
const Column* findPart(const Candidates& from, Hint part, double least, double most) {
    for (const std::size_t place : from.columns) {
        const ColumnProfile& profile = from.profiles[place];
        const NameWords& name = profile.name;
        const bool monthNames = part.words == hint::month.words &&
                                profile.is(ColumnKind::Category) && profile.distinct <= 12;
        if (name.has(part) && name.hasOnly(part, hint::event, hint::partDetail) &&
            profile.filled > 0 &&
            (monthNames || (profile.whole && allWithin(*profile.column, least, most)))) {
            return profile.column;
        }
    }
    return nullptr;
}

/// See TimeParts::clockDigits.
unsigned digitsOfClock(const Column& column) {
    const double latest = latestOf(column);
    const bool clockLike =
        column.kind == ColumnKind::Number && std::ranges::none_of(column.numbers, [](double value) {
            return value < 0 || value > std::floor(value) || std::fmod(value, 100) >= 60 ||
                   std::fmod(value, 1e4) >= 6000;
        });
    return !clockLike || latest <= 24 || latest >= 24e4 ? 0 : latest < 2400 ? 4 : 6;
}

std::vector<std::string> findClock(const Candidates& from) {
    const auto best = bestColumn(from.columns, [&](std::size_t column) -> double {
        const ColumnProfile& profile = from.profiles[column];
        const bool digits =
            isTimeName(profile.name) && profile.distinct > 20 && digitsOfClock(*profile.column) > 0;
        const bool clock = digits || (profile.is(ColumnKind::DateTime) && !profile.column->hasDate);
        return !clock || profile.filled <= profile.column->missing || isOtherEvent(profile.name) ||
                       profile.name.has(hint::duration)
                   ? 0
                   : 1 + (isTimeName(profile.name) ? 1 : 0);
    });
    if (best) {
        return {from.profiles[*best].column->name};
    }
    std::vector<std::string> clock;
    for (const auto& [unit, most] :
         {std::pair(hint::hour, 23), {hint::minute, 59}, {hint::second, 59}}) {
        const Column* part = findPart(from, unit, 0, most);
        if (part == nullptr) {
            break;
        }
        clock.push_back(part->name);
    }
    return clock;
}

std::vector<std::string> findYearMonthDay(const Candidates& from) {
    const Column* year = findPart(from, hint::year, 1900, 2200);
    const Column* month = findPart(from, hint::month, 1, 12);
    const Column* dayOfMonth = findPart(from, hint::day, 1, 31);
    if (dayOfMonth == nullptr) {
        const auto named = std::ranges::find_if(from.columns, [&](std::size_t column) {
            return from.profiles[column].name.is(hint::dayOfMonth) && from.profiles[column].whole;
        });
        dayOfMonth = named == from.columns.end() ? nullptr : from.profiles[*named].column;
    }
    if (year == nullptr || month == nullptr || dayOfMonth == nullptr) {
        return {};
    }
    return {year->name, month->name, dayOfMonth->name};
}

TimeParts withItsClock(const Column& date, const Candidates& from) {
    TimeParts parts{{date.name}};
    if (date.kind == ColumnKind::DateTime) {
        parts.clock = holdsDaysAlone(date) ? findClock(from) : std::vector<std::string>();
        addZone(parts, from);
    }
    return parts;
}

} // namespace

std::optional<TimeUnit> unitOf(const ColumnProfile& time) {
    if (time.name.has(hint::inMilliseconds) || mostlyWithin(*time.column, 3e11, 5e12)) {
        return TimeUnit::Milliseconds;
    }
    if (time.name.has(hint::inSeconds) || mostlyWithin(*time.column, 3e8, 5e9)) {
        return TimeUnit::Seconds;
    }
    if (time.name.has(hint::inHours)) {
        return TimeUnit::Hours;
    }
    return time.name.has(hint::inDays) ? std::optional(TimeUnit::Days) : std::nullopt;
}

double unixUnitsOf(const Column& time, std::optional<TimeUnit> unit) {
    if (time.kind != ColumnKind::Number || unit == TimeUnit::Hours || unit == TimeUnit::Days) {
        return 0;
    }
    for (const double units : {1.0, 1e3, 1e6, 1e9}) {
        // Within one hour there is no calendar to take from it.
        const double latest = latestOf(time);
        if (mostlyWithin(time, 3e8 * units, 5e9 * units) &&
            !allWithin(time, latest - 3600 * units, latest)) {
            return units;
        }
    }
    return 0;
}

bool looksLikeUnixTime(const Column& column) {
    const NameWords name(column.name);
    const auto first = std::ranges::find_if(column.numbers, [](double value) { return value > 0; });
    if (column.kind != ColumnKind::Number || first == column.numbers.end() || *first < 9e8 ||
        name.owner() != nullptr || name.has(hint::amount, hint::price) ||
        name.endsWith(hint::id, hint::numbering, hint::key, hint::reference, hint::code)) {
        return false;
    }
    const double units = unixUnitsOf(column, {});
    // From 1998 to 2039, and within fifteen years: ids of ten digits spread further.
    const double latest = latestOf(column);
    const double earliest = std::max(9e8 * units, latest - 15 * 365 * secondsPerDay * units);
    // Numbers that count the rows lie closer together than the seconds between them.
    const double counted = latest - 2.0 * static_cast<double>(column.numbers.size());
    return units > 0 && latest <= 2.2e9 * units && mostlyWithin(column, earliest, latest) &&
           !allWithin(column, counted, latest);
}

unsigned clockDigitsOf(const Table& table, const TimeParts& parts) {
    return parts.clock.size() == 1 ? digitsOfClock(table.columns[table.require(parts.clock[0])])
                                   : 0;
}

std::optional<TimePick> pickTime(const Candidates& from) {
    double highest = 0;
    const auto best = bestColumn(from.columns, [&](std::size_t column) -> double {
        const ColumnProfile& profile = from.profiles[column];
        const double score = profile.is(ColumnKind::Number) ? scoreAsNumber(profile)
                             : profile.is(ColumnKind::DateTime) && profile.filled > 0
                                 ? scoreAsDate(profile)
                                 : 0;
        highest = std::max(highest, score);
        return score;
    });
    constexpr double ownDate = 90;
    if (auto date = findYearMonthDay(from); !date.empty() && highest < ownDate) {
        return TimePick{{std::move(date), findClock(from)}, "It is part of the event's time."};
    }
    if (!best) {
        return std::nullopt;
    }
    const ColumnProfile& time = from.profiles[*best];
    TimeParts parts = withItsClock(*time.column, from);
    const auto dates = std::ranges::count_if(from.profiles, [](const ColumnProfile& profile) {
        return profile.is(ColumnKind::DateTime);
    });
    const char* reason = time.is(ColumnKind::Number)
                             ? (isTimeName(time.name) ? "Its name says that it is the time."
                                                      : "Its numbers are Unix time.")
                         : !parts.clock.empty() ? "It is part of the event's time."
                         : dates == 1           ? "It is the only date."
                                      : "Of the dates, it looks most like the event's own.";
    return TimePick{std::move(parts), reason};
}

TimeParts statedTime(const Table& table, const Candidates& from, const std::string& names) {
    if (const auto single = table.find(names); single || names.find(',') == std::string::npos) {
        const Column& column = table.columns[table.require(names)];
        TimeParts spread{findYearMonthDay(from), findClock(from)};
        if (!spread.date.empty() && std::ranges::count(spread.all(), column.name) > 0) {
            return spread;
        }
        if (column.isCoded()) {
            throw InputError(
                fmt::format("{}: {} cannot be the time: it holds neither dates nor numbers.",
                            table.name, column.name));
        }
        return withItsClock(column, from);
    }
    TimeParts parts;
    std::size_t dateParts = 3;
    for (const auto name : names | std::views::split(',')) {
        const Column& column =
            table.columns[table.require(trimmed(std::string_view(name.begin(), name.end())))];
        dateParts = parts.date.empty() && column.kind == ColumnKind::DateTime ? 1 : dateParts;
        (parts.date.size() < dateParts ? parts.date : parts.clock).push_back(column.name);
    }
    if (parts.date.size() < dateParts || parts.clock.size() > 3) {
        throw InputError(fmt::format("{}: \"{}\" is not a time. Name a date and its clock, or the "
                                     "year, month and day and then any clock.",
                                     table.name, names));
    }
    return parts;
}

std::optional<Pick> pickLabelTime(const Table& table, const Candidates& from,
                                  const Column& eventTime, std::span<const std::uint8_t> labels) {
    const auto best = bestColumn(from.columns, [&](std::size_t column) -> double {
        const ColumnProfile& profile = from.profiles[column];
        const std::shared_ptr<const Column> dates = asDates(table, *profile.column);
        if (!dates || profile.filled == 0 || profile.name.has(hint::earlier, hint::deadline)) {
            return 0;
        }
        std::array<double, 3> dated{};
        double positives = 0;
        double lags = 0;
        for (Row row = 0; row < labels.size(); ++row) {
            positives += labels[row] == 1 ? 1 : 0;
            if (!dates->isMissing(row)) {
                ++dated[labels[row]];
                lags += labels[row] == 1
                            ? std::fmax(dates->numbers[row] - eventTime.numbers[row], 0)
                            : 0;
            }
        }
        // Of several, the earliest says when the outcome was reported.
        const double earliness = 1 / (2 + lags / std::max(1.0, dated[1]) / secondsPerDay);
        const bool ofPositivesOnly = 10 * dated[0] < profile.filled;
        // Every claim is reported on some day, whatever its label.
        if (profile.name.has(hint::labelEvent) ||
            (profile.name.has(hint::reported) && ofPositivesOnly)) {
            return (ofPositivesOnly ? 3 : 2) + earliness;
        }
        const bool ofFewOthers =
            dated[0] < 3 * dated[1] && profile.filled < profile.column->missing;
        const auto unlabelled = static_cast<double>(std::ranges::count(labels, noLabel));
        const bool ofInvestigations = 10 * unlabelled > static_cast<double>(labels.size()) &&
                                      10 * dated[noLabel] < unlabelled;
        const bool comesWithLabels = !profile.lookedUp && dated[1] > 0.9 * positives &&
                                     (ofFewOthers || ofInvestigations) &&
                                     eventTime.kind == ColumnKind::DateTime;
        return comesWithLabels && isLaterDate(table, *profile.column, eventTime) ? 1 + earliness
                                                                                 : 0;
    });
    return best ? std::optional(
                      Pick{*best, "It says when the label became known, which no model may see."})
                : std::nullopt;
}

} // namespace fraudlens::guessing
