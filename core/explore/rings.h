#pragma once

#include "core/explore/groups.h"

namespace fraudlens {

/// A ring is several members, such as cards, joined by values that they share, such as devices.
struct RingRule {
    std::string members; ///< The names of columns.
    std::vector<std::string> links;
    /// A value that more members share is a hub, such as an office's address, and joins nobody.
    std::size_t mostSharing = 50;

    bool operator==(const RingRule&) const = default;
};

/// The columns that may be members or links: the entities, and others named like one.
[[nodiscard]] std::vector<std::string> ringColumns(const Dataset& data);

/// Cards if there are any, joined by all but the places where they pay. `members` may be given.
[[nodiscard]] RingRule usualRingRule(const Dataset& data, const std::string& members = {});

struct Rings {
    GroupTable table;
    std::size_t hubs = 0;
};

/// Missing values and stand-ins, such as `guest`, join nobody.
[[nodiscard]] Rings findRings(const GroupKeys& keys, const RowClasses& classes,
                              const RingRule& rule, const RowSet& rows,
                              const std::stop_token& stop = {});

} // namespace fraudlens
