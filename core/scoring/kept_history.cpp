#include "core/scoring/kept_history.h"

#include <algorithm>

namespace fraudlens {
namespace {

double longestPauseIn(std::span<const double> times, double day) {
    // The longest of all may be an outage. A night or a weekend comes again.
    std::array<double, 2> longest{};
    for (std::size_t place = 1; place < times.size(); ++place) {
        longest[0] = std::max(longest[0], times[place] - times[place - 1]);
        std::ranges::sort(longest);
    }
    return std::max(0.75 * day, 1.4 * longest[0]);
}

} // namespace

KeptHistory keepHistory(const Dataset& data, const HistoryPlan& plan, const std::stop_token& stop) {
    const HistoryRows all =
        historyOf(plan, *data.table, data.times, {data.labelsOrNone(), data.labelTimes}, stop).rows;
    // The timeline knows which dates are strays, but not the rows that have no label yet.
    const Timeline timeline(
        all.times, {firstRows(all.size()), std::vector<std::uint8_t>(all.size())}, plan.day);
    const double end = timeline.wholeDays().end;
    const double from = end - (plan.reach() + KeptHistory::spareDays) * plan.day;
    KeptHistory kept{.rows = all.take(timeline.within({from, end})),
                     .logStart = timeline.wholeDays().start,
                     .labelsEnd = end,
                     .timesAreDates = data.timesAreDates};
    kept.longestPause = longestPauseIn(kept.rows.times, plan.day);
    if (!data.hasLabel() || !data.timeline) {
        return kept;
    }
    // With their own times, labels that are not in yet count as negatives, as they did in training.
    const bool unripe = data.unripe && data.labelTimes.empty();
    kept.labelsEnd = unripe ? data.unripe->span.start : data.timeline->wholeDays().end;
    for (std::size_t place = 0; place < kept.rows.size(); ++place) {
        if (kept.rows.times[place] >= kept.labelsEnd && kept.rows.labels[place] == 0) {
            kept.rows.labels[place] = noLabel;
        }
    }
    const TimeSpan ripe{data.timeline->wholeDays().start, kept.labelsEnd};
    kept.labelledShare =
        static_cast<double>(data.timeline->within(ripe).size()) /
        static_cast<double>(std::max<std::size_t>(1, timeline.within(ripe).size()));
    return kept;
}

} // namespace fraudlens
