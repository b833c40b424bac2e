#include "core/roles/picks.h"

#include "core/base/format.h"
#include "core/table/distinct.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens::guessing {
bool isTimeName(const NameWords& name) {
    return name.is(hint::ownTime) ||
           (name.has(hint::moment, hint::shortMoment) &&
            name.hasOnly(hint::moment, hint::shortMoment, hint::momentDetail, hint::event));
}

bool isIdName(const NameWords& name) {
    return name.endsWith(hint::id, hint::uuid) || name.is(hint::rowId);
}

bool isScoringOutput(std::span<const ColumnProfile> profiles, std::size_t column) {
    const auto startsPair = [&](std::size_t first) {
        return first + 1 < profiles.size() && profiles[first].name.is(hint::ownScore) &&
               profiles[first].is(ColumnKind::Number) && profiles[first + 1].distinct <= 2 &&
               profiles[first + 1].name.is(hint::ownAlert);
    };
    return startsPair(column) || (column > 0 && startsPair(column - 1));
}

bool isBirthName(const NameWords& name) {
    return name.has(hint::birth);
}

std::optional<Pick> pickAmount(const Candidates& from) {
    const auto best = bestColumn(from.columns, [&](std::size_t column) -> double {
        const ColumnProfile& profile = from.profiles[column];
        const NameWords& name = profile.name;
        if (!profile.is(ColumnKind::Number) || profile.filled == 0 || name.has(hint::statistic)) {
            return 0;
        }
        const bool isTotal = name.has(hint::gross) || name.is(hint::total) ||
                             (name.has(hint::total) && name.has(hint::event, hint::paid));
        const bool isMoney = name.has(hint::price) || name.is(hint::valueOrSum) ||
                             (name.has(hint::valueOrSum) && name.has(hint::event));
        const double byName = name.has(hint::amount) ? 100 : isTotal ? 75 : isMoney ? 50 : 0;
        if (byName == 0) {
            return 0;
        }
        const double fit = (name.has(hint::event) ? 3 : 0) +
                           (name.has(hint::total, hint::gross, hint::paid) ? 2 : 0) -
                           static_cast<double>(name.size());
        // Every payment has a sum, but only some have a discount or a dispute.
        const NumberArray& cells = profile.column->numbers;
        const auto sums =
            std::ranges::count_if(cells, [](double cell) { return std::abs(cell) > 0; });
        const bool isSide = name.has(hint::notPaid) || 4 * sums < std::ssize(cells);
        return (byName + fit) / (isSide ? 4 : 1);
    });
    return best ? std::optional(Pick{*best, "Its name says that it is a sum of money."})
                : std::nullopt;
}

std::optional<std::size_t> pickCurrency(const Candidates& from, const NameWords& amount) {
    if (amount.has(hint::inOneCurrency)) {
        return std::nullopt;
    }
    return bestColumn(from.columns, [&](std::size_t column) -> double {
        const ColumnProfile& profile = from.profiles[column];
        if (!profile.name.has(hint::currency) || profile.name.has(hint::aboutCurrency) ||
            !profile.is(ColumnKind::Category)) {
            return 0;
        }
        return profile.name.has(Owner::Card, Owner::Account, hint::homeCurrency) &&
                       profile.name.size() > 1
                   ? 1
                   : 2;
    });
}

} // namespace fraudlens::guessing
