#include "core/explore/rings.h"

#include "core/roles/groups.h"
#include "core/table/name_words.h"

#include <algorithm>
#include <utility>

namespace fraudlens {
namespace {

/// Union–find.
class JoinedSets {
public:
    explicit JoinedSets(std::size_t count) : parents_(firstRows(count)), joined_(count) {}

    std::uint32_t rootOf(std::uint32_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }
    void join(std::uint32_t one, std::uint32_t other) {
        joined_[one] = joined_[other] = true;
        const std::uint32_t root = rootOf(other);
        parents_[rootOf(one)] = root;
    }
    [[nodiscard]] bool isJoined(std::uint32_t member) const { return joined_[member]; }

private:
    std::vector<std::uint32_t> parents_;
    std::vector<bool> joined_;
};

/// For each code, whether it names nobody.
std::vector<bool> namelessCodes(const GroupKey& key, const std::stop_token& stop) {
    std::vector<bool> nameless(key.codeCount);
    nameless.back() = true;
    for (const StandIn& standIn : guessing::standInsOf(*key.column, stop)) {
        if (standIn.byName) {
            nameless[key.codes[standIn.firstRow]] = true;
        }
    }
    return nameless;
}

bool isOwnerOfKind(const std::string& column, Owner owner) {
    const OwnerKind* kind = NameWords(column).owner();
    return kind != nullptr && kind->owner == owner;
}

} // namespace

std::vector<std::string> ringColumns(const Dataset& data) {
    const std::vector<std::size_t> places = ownerColumns(data);
    std::vector<std::string> names(places.size());
    std::ranges::transform(places, names.begin(),
                           [&](std::size_t place) { return data.table->columns[place].name; });
    return names;
}

RingRule usualRingRule(const Dataset& data, const std::string& members) {
    RingRule rule{.members = members, .links = ringColumns(data)};
    if (members.empty() && !rule.links.empty()) {
        const auto cards = std::ranges::find_if(
            rule.links, [](const std::string& name) { return isOwnerOfKind(name, Owner::Card); });
        rule.members = cards != rule.links.end() ? *cards : rule.links.front();
    }
    std::erase_if(rule.links, [&](const std::string& name) {
        return name == rule.members || entityNoun(name).empty() ||
               isOwnerOfKind(name, Owner::Counterparty);
    });
    return rule;
}

Rings findRings(const GroupKeys& keys, const RowClasses& classes, const RingRule& rule,
                const RowSet& rows, const std::stop_token& stop) {
    Rings rings{.table = {.keys = {keys.key(rule.members, stop)}, .ofRings = true}};
    const GroupKey& members = *rings.table.keys.front();
    const std::vector<bool> nobody = namelessCodes(members, stop);
    JoinedSets sets(members.codeCount);
    for (const std::string& name : rule.links) {
        const std::shared_ptr<const GroupKey> link = keys.key(name, stop);
        const std::vector<bool> nothing = namelessCodes(*link, stop);
        const Grouping byValue = groupByCodes(rows, link->codes, link->codeCount);
        std::vector<std::size_t> lastValue(members.codeCount, byValue.size());
        std::vector<std::uint32_t> sharing;
        for (std::size_t value = 0; value < byValue.size(); ++value) {
            if (nothing[link->codes[byValue[value].front()]]) {
                continue;
            }
            sharing.clear();
            for (const Row row : byValue[value]) {
                const std::uint32_t member = members.codes[row];
                if (!nobody[member] && std::exchange(lastValue[member], value) != value) {
                    sharing.push_back(member);
                }
            }
            if (sharing.size() > rule.mostSharing) {
                ++rings.hubs;
                continue;
            }
            for (std::size_t other = 1; other < sharing.size(); ++other) {
                sets.join(sharing[other], sharing.front());
            }
        }
    }
    RowSet inRings(rows.tableRows());
    std::vector<std::uint32_t> ringOfRow(rows.tableRows());
    rows.forEach([&](Row row) {
        if (sets.isJoined(members.codes[row])) {
            inRings.add(row);
            ringOfRow[row] = sets.rootOf(members.codes[row]);
        }
    });
    rings.table.grouping = groupByCodes(inRings, ringOfRow, members.codeCount);
    addUp(rings.table, keys, classes, stop);
    return rings;
}

} // namespace fraudlens
