#include "core/roles/entities.h"

#include "core/roles/groups.h"
#include "core/table/distinct.h"

#include <algorithm>
#include <array>
#include <utility>

namespace fraudlens {
namespace {

struct EntityKind {
    std::string_view noun;
    std::string_view words;
};

/// Of two in one name, as in `merchant_account`, the later entry is the likelier meaning.
constexpr auto entityKinds = std::to_array<EntityKind>(
    {{"account", "account acct accountid iban wallet konto cuenta compte conta"},
     {"customer", "customer cust client user member cardholder holder entity buyer payer sender "
                  "customerid userid clientid custid nameorig kunde cliente"},
     {"card", "card cc pan cardid cardnumber ccnum karte tarjeta carte cartao"},
     {"merchant", "merchant merch vendor seller store shop merchantid supplier provider mid "
                  "händler haendler comercio commerçant loja"},
     {"recipient", "recipient payee beneficiary receiver counterparty dest destination namedest"},
     {"terminal", "terminal atm pos terminalid tid"},
     {"device", "device fingerprint deviceid gerät dispositivo appareil"},
     {"address", "address addr ip ipaddress"},
     {"email", "email mail"},
     {"phone", "phone msisdn"}});

} // namespace

std::string entityNoun(const std::string& column) {
    constexpr std::string_view companions =
        "id no nr num number key hash token ref uuid name credit debit bank masked billing "
        "shipping delivery orig origin source src from to tx transaction";
    const NameWords name(column);
    std::size_t known = name.count(companions);
    std::string_view noun;
    for (const EntityKind& kind : entityKinds) {
        known += name.count(kind.words);
        noun = name.has(kind.words) ? kind.noun : noun;
    }
    return std::string(known >= name.size() ? noun : "");
}

namespace guessing {
namespace {

constexpr std::size_t mostEntities = 4;
constexpr std::size_t fewestValues = 10;
/// Without a name to go by, fewer values are kinds of something, not individuals.
constexpr std::size_t fewestUnnamedValues = 100;

constexpr std::string_view kindWords = "city town state region country zip zipcode postcode mcc "
                                       "category type job bin agent currency first last street";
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

} // namespace

std::vector<std::size_t> pickEntities(const Candidates& from, std::optional<std::size_t> group) {
    constexpr std::size_t mostTried = 12;
    std::vector<std::pair<int, std::size_t>> fits;
    for (const std::size_t column : from.columns) {
        const ColumnProfile& profile = from.profiles[column];
        const bool coded = profile.column->isCoded();
        const bool named = !entityNoun(profile.column->name).empty();
        if (profile.distinct >= fewestValues && (coded || profile.whole) &&
            (named || isIdName(profile.name) ||
             (coded && profile.column->levels.size() >= fewestUnnamedValues &&
              !profile.name.has(kindWords)))) {
            fits.emplace_back(named ? (profile.name.has("name") ? 3 : plainlyNamed)
                              : isIdName(profile.name) ? 2
                                                       : 1,
                              column);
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
