#include "core/roles/picks.h"

#include "core/base/format.h"
#include "core/table/distinct.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens::guessing {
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

bool isBirthName(const NameWords& name) {
    return name.has("dob birth birthday birthdate born");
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

std::optional<std::size_t> pickCurrency(const Candidates& from, const NameWords& amount) {
    if (amount.has("usd eur gbp jpy chf cad aud inr brl cny base converted home")) {
        return std::nullopt;
    }
    return bestColumn(from.columns, [&](std::size_t column) -> double {
        const ColumnProfile& profile = from.profiles[column];
        if (!profile.name.has("currency ccy curr waehrung währung devise moneda moeda valuta") ||
            profile.name.has("is same mismatch match foreign rate") ||
            !profile.is(ColumnKind::Category)) {
            return 0;
        }
        return profile.name.has("card account home billing") && profile.name.size() > 1 ? 1 : 2;
    });
}

} // namespace fraudlens::guessing
