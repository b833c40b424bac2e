#pragma once

#include "app/command.h"
#include "core/metrics/policy.h"
#include "core/thresholds/aim.h"

namespace fraudlens {

/// --at or --goal, and what a goal may need.
struct AimOptions {
    Aim aim;
    std::optional<Policy> at;
    bool goalStated = false;

    void addTo(Command& command);
    /// Throws if the options contradict each other or do not suit the data.
    void check(const Dataset& data, bool goalOnlyRanks = false) const;
    [[nodiscard]] bool asksForThreshold() const { return goalStated || at; }
};

} // namespace fraudlens
