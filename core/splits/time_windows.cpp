#include "core/splits/time_windows.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/splits/newest_windows.h"
#include "core/table/cell_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace fraudlens {
namespace {

/// Whole test windows from the start on, or as many as were asked for. It stops one past the limit.
std::vector<TimeWindow> statedWindows(const Dataset& data, const Validation& validation) {
    const Timeline& timeline = *data.timeline;
    const WindowDays& days = *validation.days;
    std::vector<TimeWindow> found;
    while (std::cmp_less(found.size(), validation.windows.value_or(mostSplits + 1))) {
        const auto after = [&](double offset) {
            return validation.start.value_or(timeline.wholeDays().start) +
                   (static_cast<double>(found.size()) * days.test + offset) * timeline.day();
        };
        const TimeWindow window{after(0), after(days.train), after(days.train + days.gap),
                                after(days.train + days.gap + days.test)};
        // A test whose labels are mostly not in would count its catches as false alerts.
        const bool whole = window.testEnd <= timeline.wholeDays().end &&
                           std::midpoint(window.testStart, window.testEnd) <= labelsEnd(data);
        if (window.testStart > timeline.lastTime() ||
            (!whole && !validation.windows && !found.empty())) {
            break;
        }
        found.push_back(window);
    }
    return found;
}

/// A team would already have blocked a card whose fraud was known when the day began.
void dropKnownGroups(const Dataset& data, std::vector<Row>& rows, const TimeWindow& window,
                     double gapDays) {
    const Timeline& timeline = *data.timeline;
    std::map<std::uint32_t, double> firstPositive;
    for (const Row row : timeline.within({window.trainStart, window.testEnd})) {
        if (data.labels[row] != 0) {
            const double reported = data.labelTimes.empty()
                                        ? data.times[row]
                                        : data.labelTimes[row] - gapDays * timeline.day();
            const double counted = std::fmax(data.times[row], reported);
            double& first = firstPositive.try_emplace(data.groups[row], counted).first->second;
            first = std::min(first, counted);
        }
    }
    std::erase_if(rows, [&](Row row) {
        const auto known = firstPositive.find(data.groups[row]);
        return known != firstPositive.end() &&
               known->second < timeline.dayStart(data.times[row]) - gapDays * timeline.day();
    });
}

void checkTimeSettings(const Dataset& data, const Validation& validation) {
    const auto [train, gap, test] = *validation.days;
    if (!std::isfinite(train + gap + test) || train <= 0 || gap < 0 || test <= 0) {
        throw InputError("Training and test windows must be longer than 0 days, and the gap 0 "
                         "days or more.");
    }
    if (validation.windows && (*validation.windows < 1 || *validation.windows > mostSplits)) {
        throw InputError(fmt::format("Ask for 1 to {} windows.", formatCount(mostSplits)));
    }
    if (validation.dropKnownGroups && data.groups.empty()) {
        throw InputError("Dropping known groups needs a group column, such as the card.");
    }
}

void requireBothClasses(const Dataset& data, std::string_view part, double start, double end,
                        std::size_t rows, std::size_t positives) {
    if (positives == 0 || positives == rows) {
        const bool unripe = data.unripe && end > data.unripe->span.start;
        throw InputError(fmt::format("In {}, the {} window from {} until {} holds {} {}. {}",
                                     data.table->name, part, formatTime(data, start),
                                     formatTime(data, end), positives == 0 ? "no" : "only",
                                     data.wording.positives,
                                     unripe ? "Its labels seem not to be in yet: ask for fewer "
                                              "windows, or use the default validation."
                                            : "Use longer windows or another start."));
    }
}

} // namespace

std::vector<Row> rowsWithin(const Dataset& data, TimeSpan span) {
    const std::span<const Row> byTime = data.timeline->within(span);
    std::vector<Row> rows(byTime.begin(), byTime.end());
    if (!std::ranges::is_sorted(rows)) {
        std::ranges::sort(rows);
    }
    return rows;
}

std::vector<Split> windowSplits(const Dataset& data, const SplitRule& rule,
                                const std::stop_token& stop) {
    const Validation& validation = rule.validation;
    requireDays(data, "Validation by time");
    checkTimeSettings(data, validation);
    const Timeline& timeline = *data.timeline;
    const std::vector<TimeWindow> windows =
        rule.byDefault ? newestWindows(data, *validation.days, validation.windows)
                       : statedWindows(data, validation);
    if (windows.size() > mostSplits) {
        throw InputError(fmt::format("That makes more than {} windows. Use a longer test window.",
                                     formatCount(mostSplits)));
    }
    if (std::cmp_less(windows.size(), validation.windows.value_or(1))) {
        const TimeSpan whole = timeline.wholeDays();
        throw InputError(fmt::format(
            "{} spans {}, which leaves room for {} of these lengths from that start.",
            data.table->name,
            formatCount((whole.end - whole.start) / timeline.day(), "day", "days"),
            windows.empty() ? "no test window"
                            : "only " + formatCount(windows.size(), "window", "windows")));
    }
    std::vector<Split> splits;
    for (const TimeWindow& window : windows) {
        throwIfStopped(stop);
        const auto scoredRows = [&](TimeSpan span) {
            std::vector<Row> rows = rowsWithin(data, span);
            if (validation.dropKnownGroups) {
                dropKnownGroups(data, rows, window, validation.days->gap);
            }
            return rows;
        };
        Split split = makeSplit(
            data, std::make_shared<const std::vector<Row>>(rowsWithin(data, window.train())),
            scoredRows(window.test()));
        requireBothClasses(data, "training", window.trainStart, window.trainEnd, split.trainRows,
                           split.trainPositives);
        requireBothClasses(data, "test", window.testStart, window.testEnd, split.test.size(),
                           split.testPositives);
        // A few hours say little of a day's alerts.
        if (const TimeSpan leadIn = window.leadIn(timeline.day());
            timeline.daysWithin(leadIn) >= 1) {
            split.leadIn = scoredRows(leadIn);
        }
        split.fold = static_cast<std::uint32_t>(splits.size());
        split.window = window;
        splits.push_back(std::move(split));
    }
    return splits;
}

double parseStart(const Dataset& data, const std::string& text) {
    requireDays(data, "A start");
    if (const reading::Readings date = reading::readDateTime(text);
        data.timesAreDates && date.first == date.second) {
        return date.first;
    }
    if (const auto number = parseExact(text);
        number && (!data.timesAreDates || data.plan.time.unixUnits > 0)) {
        return *number / std::max(1.0, data.plan.time.unixUnits);
    }
    throw InputError(fmt::format("The start \"{}\" must be {}.", text,
                                 data.timesAreDates
                                     ? "a date such as 2018-07-25"
                                     : "a number, as the time column holds numbers"));
}

std::string startText(const Dataset& data, double start) {
    return data.timesAreDates ? formatDate(start) : formatExact(start);
}

} // namespace fraudlens
