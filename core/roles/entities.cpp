#include "core/roles/entities.h"

#include "core/roles/groups.h"
#include "core/roles/value_shapes.h"
#include "core/table/distinct.h"

#include <algorithm>
#include <utility>

namespace fraudlens {

std::string entityNoun(const std::string& column) {
    const OwnerKind* kind = NameWords(column).owner();
    return std::string(kind != nullptr ? kind->noun : "");
}

namespace guessing {
namespace {

constexpr std::size_t mostEntities = 4;
constexpr std::size_t fewestValues = 10;
/// Without a name to go by, fewer values are kinds of something, not individuals.
constexpr std::size_t fewestUnnamedValues = 100;

constexpr int plainlyNamed = 4;

struct Returning {
    std::size_t column = 0;
    std::size_t values = 0;
    std::vector<std::uint32_t> codes;
};

Returning returningOf(const Candidates& from, std::size_t column) {
    Returning one{column};
    one.values = numberOwners(*from.profiles[column].column, one.codes, from.stop);
    return one;
}

/// Whether each value of `fine` always goes with one of `coarse`.
bool determines(const Returning& fine, const Returning& coarse) {
    std::vector<std::uint32_t> within(fine.values, missingCode);
    bool returns = false;
    for (std::size_t row = 0; row < fine.codes.size(); ++row) {
        if (fine.codes[row] != missingCode && coarse.codes[row] != missingCode) {
            const std::uint32_t before = std::exchange(within[fine.codes[row]], coarse.codes[row]);
            if (before != missingCode && before != coarse.codes[row]) {
                return false;
            }
            returns |= before != missingCode;
        }
    }
    return returns;
}

/// From 0, for none, to `plainlyNamed`. At 1 only its values speak for it.
int fitAsEntity(const ColumnProfile& profile, const std::stop_token& stop) {
    const Column& column = *profile.column;
    if (profile.distinct < fewestValues || !(column.isCoded() || profile.whole)) {
        return 0;
    }
    if (!entityNoun(column.name).empty() &&
        (isIdName(profile.name) || !holdsCounts(profile, stop))) {
        return profile.name.has(hint::name) ? 3 : plainlyNamed;
    }
    if (isIdName(profile.name)) {
        return 2;
    }
    if (profile.name.has(hint::kindOfThing, hint::postcode)) {
        return 0;
    }
    if (column.isCoded()) {
        return column.levels.size() >= fewestUnnamedValues && !holdsMessages(column) ? 1 : 0;
    }
    return !profile.name.has(hint::quantity) && holdsSerialNumbers(profile, stop) ? 1 : 0;
}

} // namespace

std::vector<std::size_t> pickEntities(const Candidates& from, std::optional<std::size_t> group) {
    constexpr std::size_t mostTried = 12;
    std::vector<std::pair<int, std::size_t>> fits;
    for (const std::size_t column : from.columns) {
        if (const int fit = fitAsEntity(from.profiles[column], from.stop); fit > 0) {
            fits.emplace_back(fit, column);
        }
    }
    std::ranges::stable_sort(fits, std::greater(), &std::pair<int, std::size_t>::first);
    fits.resize(std::min(fits.size(), mostTried));
    std::vector<Returning> taken;
    if (group) {
        taken.push_back(returningOf(from, *group));
    }
    for (const auto& [fit, column] : fits) {
        if (taken.size() == mostEntities) {
            break;
        }
        Returning one = returningOf(from, column);
        const std::size_t filled = from.profiles[column].filled;
        const bool comesBack = (fit > 1 ? 50 : 2) * (filled - one.values) >= filled;
        // A second name for an entity adds nothing, nor does one of its attributes, such as a town.
        const bool known = std::ranges::any_of(taken, [&](const Returning& other) {
            return determines(other, one) && (fit < plainlyNamed || determines(one, other));
        });
        if (comesBack && !known && (fit > 2 || one.values >= fewestUnnamedValues)) {
            taken.push_back(std::move(one));
        }
    }
    std::vector<std::size_t> columns(taken.size());
    std::ranges::transform(taken, columns.begin(), &Returning::column);
    return columns;
}

} // namespace guessing
} // namespace fraudlens
