#include "core/roles/groups.h"

#include "core/base/format.h"
#include "core/roles/classes.h"
#include "core/roles/value_shapes.h"
#include "core/table/distinct.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace fraudlens::guessing {
namespace {

constexpr std::size_t fewestGroups = 10;

struct GroupPick {
    Pick pick;
    std::size_t values = 0;
};

/// Whether it says who pays. A card's name is its brand, and an account's code its kind.
bool namesHolder(const NameWords& name) {
    const bool kindOnly =
        name.size() == 2 && ((name.has(Owner::Card) && name.endsWith(hint::name)) ||
                             (name.has(Owner::Account) && name.endsWith(hint::code)));
    return !kindOnly && name.has(Owner::Person, Owner::Account, Owner::Card) &&
           name.hasOnly(Owner::Person, Owner::Account, Owner::Card, hint::ownerDetail, hint::code);
}

std::optional<GroupPick> groupByName(const Candidates& from) {
    std::vector<std::size_t> counts(from.profiles.size());
    const auto best = bestColumn(from.columns, [&](std::size_t column) -> double {
        const ColumnProfile& profile = from.profiles[column];
        const NameWords& name = profile.name;
        if (!namesHolder(name) || profile.distinct < fewestGroups ||
            !(profile.whole || profile.column->isCoded()) ||
            (!isIdName(name) && holdsCounts(profile, from.stop))) {
            return 0;
        }
        counts[column] = distinctValues(*profile.column, profile.filled, from.stop).size();
        if (50 * (profile.filled - counts[column]) < profile.filled) {
            return 0;
        }
        // One customer may hold several accounts, and one account several cards.
        return (name.has(hint::name) ? 1 : 4) + (name.has(Owner::Person)    ? 2
                                                 : name.has(Owner::Account) ? 1
                                                                            : 0);
    });
    if (!best) {
        return std::nullopt;
    }
    return GroupPick{{*best, fmt::format("Its name says whose row it is, and its {} values repeat.",
                                         formatCount(counts[*best]))},
                     counts[*best]};
}

bool namesNobody(const std::string& value) {
    return NameWords(value).is(hint::nobody) ||
           value.find_first_not_of("-*xX?") == std::string::npos;
}

bool isFillerNumber(const std::string& value) {
    return value == "-1" || value.find_first_not_of('0') == std::string::npos ||
           value.find_first_not_of("-9") == std::string::npos;
}

std::vector<StandIn> standInsAmong(const Column& column, std::vector<DistinctValue> values) {
    constexpr std::size_t mostTried = 5;
    double rows = 0;
    for (const DistinctValue& value : values) {
        rows += value.count;
    }
    if (values.size() < fewestGroups) {
        return {};
    }
    std::ranges::partial_sort(
        values, values.begin() + mostTried + 1, std::greater(),
        [](const DistinctValue& one) { return std::pair(one.count, ~one.firstRow); });
    std::vector<StandIn> found;
    double others = rows;
    for (std::size_t place = 0; place < mostTried; ++place) {
        const double count = values[place].count;
        others -= count;
        const double usual = others / static_cast<double>(values.size() - place - 1);
        const std::string text = column.text(values[place].firstRow);
        if ((namesNobody(text) && count > usual) || (isFillerNumber(text) && count > 10 * usual) ||
            (count > rows / 2 && count > 10 * usual) ||
            (count > rows / 10 && count > 10.0 * values[place + 1].count)) {
            found.push_back({text, values[place].firstRow, values[place].count,
                             namesNobody(text) || isFillerNumber(text)});
        }
    }
    return found;
}

/// How well one row's class foretells that of the others with its value: 0 by chance, 1 always.
/// Too few values of either class give 0, as they are a reason or a risky kind, not owners.
double purityOf(std::span<const std::uint32_t> codes, std::size_t values,
                std::span<const std::uint8_t> labels) {
    std::vector<std::array<double, 2>> counts(values);
    std::array<double, 2> all{};
    for (std::size_t row = 0; row < codes.size(); ++row) {
        if (labels[row] != noLabel) {
            ++all[labels[row]];
            if (codes[row] != missingCode) {
                ++counts[codes[row]][labels[row]];
            }
        }
    }
    std::array<std::size_t, 2> owners{};
    double mostPositives = 0;
    double withCompany = 0;
    double positiveCompany = 0;
    for (const auto& [negatives, positives] : counts) {
        if (negatives + positives > 1) {
            ++owners[positives > negatives ? 1 : 0];
            mostPositives = std::max(mostPositives, positives);
            withCompany += positives;
            positiveCompany += positives * (positives - 1) / (negatives + positives - 1);
        }
    }
    if (std::ranges::min(owners) < fewestGroups / 2 || 4 * withCompany < all[1] ||
        4 * mostPositives > all[1]) {
        return 0;
    }
    const double share = all[1] / (all[0] + all[1]);
    return (positiveCompany / withCompany - share) / (1 - share);
}

/// Whether neighbouring numbers share a class, as those of a quantity do and those of owners do
/// not.
bool sizeMatters(const Column& column, std::span<const std::uint8_t> labels,
                 const std::stop_token& stop) {
    std::vector<DistinctValue> values = distinctValues(column, missingCode, stop);
    std::ranges::sort(values, {},
                      [&](const DistinctValue& value) { return column.numbers[value.firstRow]; });
    double positives = 0;
    double changes = 0;
    for (std::size_t place = 1; place < values.size(); ++place) {
        const bool positive = labels[values[place].firstRow] == 1;
        positives += positive ? 1 : 0;
        changes += positive != (labels[values[place - 1].firstRow] == 1) ? 1 : 0;
    }
    return changes < positives * (1 - positives / values.size());
}

/// Whether all rows of each owner in `fine` have the same value in `coarse`.
bool nests(const Column& fine, std::span<const std::uint32_t> coarse, const std::stop_token& stop) {
    std::vector<std::uint32_t> codes;
    std::vector<std::uint32_t> within(numberOwners(fine, codes, stop), missingCode);
    for (std::size_t row = 0; row < codes.size(); ++row) {
        if (codes[row] != missingCode) {
            const std::uint32_t before = std::exchange(within[codes[row]], coarse[row]);
            if (before != missingCode && before != coarse[row]) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

std::size_t numberOwners(const Column& column, std::vector<std::uint32_t>& codes,
                         const std::stop_token& stop) {
    std::vector<DistinctValue> values = distinctValues(column, missingCode, stop, &codes);
    const std::size_t count = values.size();
    for (const StandIn& standIn : standInsAmong(column, std::move(values))) {
        std::ranges::replace(codes, std::uint32_t{codes[standIn.firstRow]}, missingCode);
    }
    return count;
}

bool ownsLabel(std::span<const std::uint32_t> codes, std::size_t values,
               std::span<const std::uint8_t> labels) {
    constexpr std::size_t manyRows = 10;
    std::vector<std::array<std::size_t, 3>> counts(values);
    for (std::size_t row = 0; row < labels.size(); ++row) {
        if (codes[row] != missingCode) {
            ++counts[codes[row]][labels[row]];
        }
    }
    std::size_t withPositives = 0;
    std::size_t withNothingElse = 0;
    std::size_t inThose = 0;
    for (const auto& [negatives, positives, unlabelled] : counts) {
        if (positives > 0 && negatives + positives >= manyRows) {
            ++withPositives;
            withNothingElse += negatives == 0 ? 1 : 0;
            inThose += positives;
        }
    }
    // Cards that thieves opened for one night hold nothing else either, but they are few of the
    // positives.
    const auto all = static_cast<std::size_t>(std::ranges::count(labels, 1));
    return withPositives >= fewestGroups && 10 * withNothingElse >= 9 * withPositives &&
           2 * inThose >= all;
}

std::optional<Pick> pickGroup(const Candidates& from, std::span<const std::uint8_t> labels) {
    const bool hasTime = std::ranges::any_of(
        from.profiles, [](const ColumnProfile& one) { return one.is(ColumnKind::DateTime); });
    const std::optional<GroupPick> named = groupByName(from);
    std::vector<std::size_t> counts(from.profiles.size());
    const auto best = bestColumn(from.columns, [&](std::size_t column) -> double {
        const ColumnProfile& profile = from.profiles[column];
        if (labels.empty() || profile.distinct < 2 * fewestGroups ||
            !(profile.column->isCoded() || profile.whole) || holdsMessages(*profile.column)) {
            return 0;
        }
        std::vector<std::uint32_t> codes;
        counts[column] = numberOwners(*profile.column, codes, from.stop);
        const auto isQuantity = [&] {
            return profile.whole && !isIdName(profile.name) &&
                   sizeMatters(*profile.column, labels, from.stop);
        };
        const double purity = purityOf(codes, counts[column], labels);
        if (purity >= 0.75 && ownsLabel(codes, counts[column], labels) && !isQuantity()) {
            return 1 + 1.0 / static_cast<double>(counts[column]);
        }
        // Many values of few rows each will be new tomorrow, which only validation by time would
        // show.
        const bool manySmall =
            !hasTime && counts[column] >= 100 && profile.filled <= 20 * counts[column];
        const double leastPurity = manySmall ? 0.5 : 0.75;
        // A named group gives way only to one that keeps it whole, as a town does its cards.
        if ((named && 2 * counts[column] > named->values) || purity < leastPurity || isQuantity() ||
            (named && !nests(*from.profiles[named->pick.column].column, codes, from.stop))) {
            return 0;
        }
        return 1.0 / static_cast<double>(counts[column]);
    });
    if (best) {
        return Pick{*best, fmt::format("Its {} values repeat and each holds mostly one class, so a "
                                       "model would memorise them.",
                                       formatCount(counts[*best]))};
    }
    return named ? std::optional(named->pick) : std::nullopt;
}

std::vector<StandIn> standInsOf(const Column& column, const std::stop_token& stop) {
    return standInsAmong(column, distinctValues(column, missingCode, stop));
}

} // namespace fraudlens::guessing
