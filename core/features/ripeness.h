#pragma once

#include "core/features/timeline.h"

namespace fraudlens {

/// The newest days, which hold far fewer positives than those before, as when chargebacks for them
/// have yet to arrive; or in which only the positives have a label.
struct UnripeDays {
    TimeSpan span;
    double expectedPositives = 0;
};

/// `times` are those of every row, with a label or without.
[[nodiscard]] std::optional<UnripeDays> findUnripeDays(const Timeline& timeline,
                                                       std::span<const double> times);

} // namespace fraudlens
