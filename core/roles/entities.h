#pragma once

#include "core/roles/picks.h"

namespace fraudlens::guessing {

/// The columns that name something that comes back, by their names and by their values; the group
/// first. `from` holds the columns without another role.
[[nodiscard]] std::vector<std::size_t> pickEntities(const Candidates& from,
                                                    std::optional<std::size_t> group);

} // namespace fraudlens::guessing
