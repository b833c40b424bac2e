#include "core/features/timeline.h"

#include "core/base/format.h"
#include "core/table/cell_values.h"
#include "core/table/distinct.h"

#include <algorithm>
#include <ranges>

namespace fraudlens {
namespace {

/// A weekend is no long stretch.
constexpr double leastEmptyDays = 3.5;
constexpr double leastStrayDistanceDays = 28;

struct Pace {
    double usualGap = 0; ///< The median between different instants; 0 if there is only one.
    double longGap = 0;
};

Pace paceOf(std::span<const double> times, std::span<const Row> order, double day) {
    std::vector<double> gaps;
    for (std::size_t place = 1; place < order.size(); ++place) {
        if (const double gap = times[order[place]] - times[order[place - 1]]; gap > 0) {
            gaps.push_back(gap);
        }
    }
    if (gaps.empty()) {
        return {0, leastEmptyDays * day};
    }
    const double rowsPerInstant = static_cast<double>(order.size()) / (gaps.size() + 1);
    const auto median = gaps.begin() + static_cast<std::ptrdiff_t>((gaps.size() - 1) / 2);
    std::ranges::nth_element(gaps, median);
    // One or two gaps show no pace. Of rows that come at random, one gap in 2^25 is 25 medians.
    if (gaps.size() < 3) {
        return {std::min(*median, day), leastEmptyDays * day};
    }
    return {*median, std::max(leastEmptyDays * day, *median * std::max(3.0, 25 / rowsPerInstant))};
}

} // namespace

double parseDay(const std::string& text) {
    if (const std::optional<double> number = parseExact(text)) {
        return std::floor(*number);
    }
    const reading::Readings date = reading::readDateTime(text);
    if (!date.any() || date.first != date.second) {
        throw InputError("\"" + text + "\" is not a date. Write it as in 2024-12-25.");
    }
    return std::floor(date.first / secondsPerDay);
}

Timeline::Timeline(std::span<const double> times, const LabelledRows& labelled, double day)
    : times_(times), day_(day), order_(rowsByTime(labelled.rows, times)),
      undated_(labelled.rows.size() - order_.size()) {
    findStretches();
    positivesBefore_.assign(order_.size() + 1, 0);
    for (std::size_t place = 0; place < order_.size(); ++place) {
        positivesBefore_[place + 1] = positivesBefore_[place] + labelled.labels[order_[place]];
    }
}

void Timeline::findStretches() {
    const auto [usualGap, longGap] = paceOf(times_, order_, day_);
    std::vector<std::span<const Row>> runs;
    for (std::size_t first = 0, place = 1; place <= order_.size(); ++place) {
        if (place == order_.size() || times_[order_[place]] - times_[order_[place - 1]] > longGap) {
            runs.emplace_back(&order_[first], place - first);
            first = place;
        }
    }
    // A default date such as 1970-01-01 may stand in many rows, but in one instant.
    const auto isSlight = [&](std::span<const Row> run) {
        const bool oneInstant = times_[run.front()] == times_[run.back()];
        return run.size() * (oneInstant ? 5 : 200) <= order_.size();
    };
    const bool anyMain = !std::ranges::all_of(runs, isSlight);
    const auto isStray = [&](std::span<const Row> run, std::span<const Row> beside) {
        return std::max(times_[run.front()] - times_[beside.back()],
                        times_[beside.front()] - times_[run.back()]) >
               leastStrayDistanceDays * day_;
    };
    // Slight runs between the others do no harm, so only the two ends are trimmed.
    std::size_t first = 0;
    std::size_t end = runs.size();
    for (std::size_t run = 0; anyMain && isSlight(runs[run]); ++run) {
        first = isStray(runs[run], runs[run + 1]) ? run + 1 : first;
    }
    for (std::size_t run = runs.size() - 1; anyMain && isSlight(runs[run]); --run) {
        end = isStray(runs[run], runs[run - 1]) ? run : end;
    }
    std::vector<Row> kept;
    kept.reserve(order_.size());
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const bool stray = run < first || run >= end;
        std::ranges::copy(runs[run], std::back_inserter(stray ? strays_ : kept));
        if (!stray) {
            stretches_.push_back(extentOf(runs[run], usualGap));
            calendar_.push_back(
                {dayStart(times_[runs[run].front()]), dayStart(times_[runs[run].back()]) + day_});
        }
    }
    order_ = std::move(kept);
}

/// The rows stop a little short of the time that they cover: by a moment, or by a night.
TimeSpan Timeline::extentOf(std::span<const Row> rows, double usualGap) const {
    const double first = times_[rows.front()];
    const double last = times_[rows.back()];
    double slack = first == last ? day_ : 0;
    for (std::size_t place = 1; place < rows.size(); ++place) {
        slack = std::max(slack, 2 * (times_[rows[place]] - times_[rows[place - 1]]));
    }
    const double start = first - dayStart(first) <= slack ? dayStart(first) : first;
    for (const double end : {start + dayStart(last - start) + day_, dayStart(last) + day_}) {
        if (end - last <= slack) {
            return {start, end};
        }
    }
    return {start, last + usualGap};
}

TimeSpan Timeline::wholeDays() const {
    return calendar_.empty() ? TimeSpan() : TimeSpan{calendar_.front().start, calendar_.back().end};
}

std::span<const Row> Timeline::within(TimeSpan span) const {
    const auto from = [&](double time) {
        return std::ranges::lower_bound(order_, time, {}, [&](Row row) { return times_[row]; });
    };
    return {from(span.start), from(std::max(span.start, span.end))};
}

std::array<std::size_t, 2> Timeline::classesWithin(TimeSpan span) const {
    const std::span<const Row> rows = within(span);
    const auto first = static_cast<std::size_t>(rows.data() - order_.data());
    const std::size_t positives = positivesBefore_[first + rows.size()] - positivesBefore_[first];
    return {rows.size() - positives, positives};
}

double Timeline::daysWithin(TimeSpan span) const {
    // The last stretch may end just after the midnight that follows its last row.
    span.end = span.end >= wholeDays().end ? std::numeric_limits<double>::infinity() : span.end;
    double covered = 0;
    for (const TimeSpan& stretch : stretches_) {
        covered +=
            std::max(0.0, std::min(span.end, stretch.end) - std::max(span.start, stretch.start));
    }
    return covered / day_;
}

TimeSpan Timeline::daysUpTo(double end, double days) const {
    double left = days * day_;
    for (const TimeSpan& stretch : calendar_ | std::views::reverse) {
        if (stretch.start >= end) {
            continue;
        }
        if (left == days * day_) {
            end = std::min(end, stretch.end);
        }
        const double until = std::min(end, stretch.end);
        if (until - left >= stretch.start) {
            return {until - left, end};
        }
        left -= until - stretch.start;
    }
    return {std::min(wholeDays().start, end), end};
}

double Timeline::daysBefore(double end) const {
    double covered = 0;
    for (const TimeSpan& stretch : calendar_) {
        covered += std::max(0.0, std::min(end, stretch.end) - stretch.start);
    }
    return covered / day_;
}

} // namespace fraudlens
