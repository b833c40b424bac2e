#pragma once

#include "core/base/grid.h"
#include "core/thresholds/tuning.h"

namespace fraudlens {

/// One card's rows around one of them.
struct CardTimeline {
    struct Event {
        double time = 0;
        double amount = 0; ///< NaN is missing.
        bool alert = false;
        bool positive = false;
    };

    static constexpr double days = 30;

    std::string card;
    bool timesAreDates = true;
    std::vector<Event> events;
    /// "device D1: C7 and C9", for each device or address that other cards have used too.
    std::vector<std::string> shared;
    Grid rows; ///< For a case: the cells of its alerts, then of the card's other rows.
};

/// Whether a column names what few cards should share, such as a device or an address.
[[nodiscard]] bool linksCards(const std::string& column);
[[nodiscard]] std::string sharedLine(const std::string& link, std::span<const std::string> cards);

/// The days up to the end of the row's own. The data must have groups and a timeline.
[[nodiscard]] CardTimeline timelineOf(const Dataset& data, const Tuning& tuning,
                                      const Policy& policy, Row row);

} // namespace fraudlens
