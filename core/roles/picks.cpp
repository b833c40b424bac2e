#include "core/roles/picks.h"

#include "core/base/format.h"
#include "core/table/distinct.h"
#include "core/table/ulb.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens::guessing {
namespace {

constexpr std::string_view eventWords =
    "trans transaction tx txn trx event incident purchase order payment auth claim booking";

bool allWithin(const Column& column, double least, double most) {
    return std::ranges::none_of(column.numbers,
                                [&](double value) { return value < least || value > most; });
}

double latestOf(const Column& column) {
    double latest = 0;
    for (const double time : column.numbers) {
        latest = time > latest ? time : latest;
    }
    return latest;
}

/// The event's own date has a name that says so, a time of day, and no gaps.
double scoreAsDate(const ColumnProfile& profile, std::size_t rows) {
    const double gaps = static_cast<double>(profile.column->missing) / static_cast<double>(rows);
    if (gaps > 0.5 || !profile.column->hasDate ||
        profile.name.has("dob birth birthday birthdate born")) {
        return 0;
    }
    const bool otherEvent = profile.name.has(
        "bind open opened signup sign registration registered join joined expiry "
        "expiration expires issue issued since last first previous prev due "
        "updated modified reported settled settlement chargeback account customer");
    return 100 + (profile.name.has(eventWords) ? 30 : 0) - (otherEvent ? 50 : 0) +
           (profile.name.is("time date datetime timestamp") ? 20 : 0) +
           (profile.column->hasClock ? 10 : 0) - 60 * gaps +
           std::min(latestOf(*profile.column) / 1e10, 0.9);
}

} // namespace

bool isTimeName(const NameWords& name) {
    constexpr std::string_view moments = "time timestamp date datetime epoch dt ts";
    constexpr std::string_view companions =
        "unix utc stamp local created at in s ms sec secs seconds millis milliseconds hours days";
    return name.is("step unixtime createdat") ||
           (name.has(moments) &&
            name.count(moments) + name.count(companions) + name.count(eventWords) == name.size());
}

bool isIdName(const NameWords& name) {
    return name.endsWith("id uuid guid") || name.is("unnamed0 rowid customerid userid");
}

bool isScoringOutput(std::span<const ColumnProfile> profiles, std::size_t column) {
    const auto startsPair = [&](std::size_t first) {
        return first + 1 < profiles.size() && profiles[first].name.is("score earlierscore") &&
               profiles[first].is(ColumnKind::Number) && profiles[first + 1].distinct <= 2 &&
               profiles[first + 1].name.is("alert earlieralert");
    };
    return startsPair(column) || (column > 0 && startsPair(column - 1));
}

std::optional<TimeUnit> unitOf(const ColumnProfile& time) {
    if (time.name.has("ms millis milliseconds") || allWithin(*time.column, 3e11, 5e12)) {
        return TimeUnit::Milliseconds;
    }
    if (time.name.has("s sec secs second seconds") || allWithin(*time.column, 3e8, 5e9)) {
        return TimeUnit::Seconds;
    }
    if (time.name.has("hour hours")) {
        return TimeUnit::Hours;
    }
    return time.name.has("day days") ? std::optional(TimeUnit::Days) : std::nullopt;
}

bool hasUlbLayout(const Table& table) {
    for (std::size_t column = 0; column + 1 < ulbColumns; ++column) {
        if (!table.find(ulbName(column))) {
            return false;
        }
    }
    return true;
}

std::optional<Pick> pickAmount(const Candidates& from) {
    const auto best = bestColumn(from.columns, [&](std::size_t column) -> double {
        const ColumnProfile& profile = from.profiles[column];
        const NameWords& name = profile.name;
        if (!profile.is(ColumnKind::Number) || profile.filled == 0 ||
            name.has("avg mean average median std max min ratio count window log z scaled")) {
            return 0;
        }
        const double fit = (name.has(eventWords) ? 3 : 0) + (name.has("total") ? 2 : 0) -
                           static_cast<double>(name.size());
        if (name.has("amount amt betrag montant importe monto importo valor bedrag")) {
            return 100 + fit;
        }
        const bool money = name.has("price charges cost") || name.is("value total sum") ||
                           (name.has("value total sum") && name.has(eventWords));
        return money ? 50 + fit : 0;
    });
    return best ? std::optional(Pick{*best, "Its name says that it is a sum of money."})
                : std::nullopt;
}

std::optional<Pick> pickTime(const Candidates& from) {
    const auto best = bestColumn(from.columns, [&](std::size_t column) -> double {
        const ColumnProfile& profile = from.profiles[column];
        if (profile.is(ColumnKind::DateTime) && profile.filled > 0) {
            return scoreAsDate(profile, profile.column->numbers.size());
        }
        if (!profile.is(ColumnKind::Number) || profile.distinct < 2 || !isTimeName(profile.name)) {
            return 0;
        }
        return unitOf(profile) == TimeUnit::Days ? 70 : 75;
    });
    if (!best) {
        return std::nullopt;
    }
    const auto dates = std::ranges::count_if(from.profiles, [](const ColumnProfile& profile) {
        return profile.is(ColumnKind::DateTime);
    });
    if (from.profiles[*best].is(ColumnKind::Number)) {
        return Pick{*best, "Its name says that it is the time."};
    }
    return Pick{*best, dates == 1 ? "It is the only date."
                                  : "Of the dates, it looks most like the event's own."};
}

} // namespace fraudlens::guessing
