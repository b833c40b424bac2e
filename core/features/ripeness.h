#pragma once

#include "core/features/timeline.h"

namespace fraudlens {

/// The newest days, which hold far fewer positives than those before, as when chargebacks for them
/// have yet to arrive.
struct UnripeDays {
    TimeSpan span;
    double expectedPositives = 0;
};

[[nodiscard]] std::optional<UnripeDays> findUnripeDays(const Timeline& timeline);

} // namespace fraudlens
