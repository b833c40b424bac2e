#pragma once
// What is said and saved of a validation, as values.

#include "core/splits/validation.h"

#include <cstddef>

namespace fraudlens {

/// The first and the last day of a stretch: seconds since 1970 for dates, else the days' numbers.
struct DaySpan {
    double first = 0;
    double last = 0;
    bool dates = true;
};

struct PlanSummary {
    Protocol protocol = Protocol::Folds;
    std::size_t splits = 0; ///< Of one repeat.
    std::size_t repeats = 1;
    double testShare = 0;
    bool groupsWhole = false;
    bool copiesApart = false;

    // By time.
    WindowDays days;
    std::optional<DaySpan> tested;
    bool shortOfTraining = false; ///< A window may train on fewer days than `days.train`.
    std::size_t windowsPassedOver = 0;
    bool knownGroupsDropped = false;
    std::size_t undatedRows = 0;
};

} // namespace fraudlens
