#pragma once

#include "core/explore/groups.h"

namespace fraudlens {

/// One card, device or merchant.
struct EntityName {
    std::string column;
    std::string value;

    bool operator==(const EntityName&) const = default;
};

/// An entity that shares rows with the one before it, or those that there was no room for.
struct EntityLink {
    EntityName entity;
    RowTotals totals;       ///< Of all its rows.
    std::size_t others = 0; ///< If not 0, it stands for so many, and has no value.
    std::vector<EntityLink> further;
};

struct EntityView {
    EntityName entity;

    std::string condition; ///< Finds its rows.
    std::vector<Row> rows; ///< Those that have a time, in its order.
    RowTotals totals;
    /// How many values of each other entity its rows hold.
    std::vector<std::pair<std::string, std::size_t>> distinct;
    /// Two steps out, those with the most positives first.
    std::vector<EntityLink> links;
};

/// A value that no row holds is an InputError.
[[nodiscard]] EntityView viewOf(const GroupKeys& keys, const RowClasses& classes,
                                const EntityName& entity, const std::stop_token& stop = {});

} // namespace fraudlens
