#include "core/splits/time_windows.h"

#include "core/base/error.h"
#include "core/base/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <utility>

namespace fraudlens {
namespace {

constexpr std::size_t enoughOfAClass = 30;
constexpr double daysInWeek = 7;
constexpr double leastDaysByTime = 28;

/// The rows that have a time, in the order of their times.
class Timeline {
public:
    explicit Timeline(const Dataset& data) : data_(data), day_(*data.dayLength) {
        for (const Row row : data.rows) {
            if (!std::isnan(data.times[row])) {
                byClass_[data.labels[row]].push_back(row);
                first_ = std::min(first_, data.times[row]);
                last_ = std::max(last_, data.times[row]);
            }
        }
        const auto timeOf = [&](Row row) { return data.times[row]; };
        for (std::vector<Row>& rows : byClass_) {
            if (!std::ranges::is_sorted(rows, {}, timeOf)) {
                std::ranges::sort(rows, {}, timeOf);
            }
        }
    }

    [[nodiscard]] double dayStart(double time) const { return std::floor(time / day_) * day_; }
    [[nodiscard]] double calendarDays() const {
        return first_ <= last_ ? (dayStart(last_) - dayStart(first_)) / day_ + 1 : 0;
    }

    [[nodiscard]] std::span<const Row> between(std::size_t label, double start, double end) const {
        const auto from = [&](double time) {
            return std::ranges::lower_bound(byClass_[label], time, {},
                                            [&](Row row) { return data_.times[row]; });
        };
        return {from(start), from(end)};
    }

    [[nodiscard]] std::vector<Row> rowsBetween(double start, double end) const {
        std::vector<Row> rows;
        for (const std::size_t label : {0U, 1U}) {
            std::ranges::copy(between(label, start, end), std::back_inserter(rows));
        }
        std::ranges::stable_sort(rows);
        return rows;
    }

    /// Whole test windows, or as many as were asked for. It stops one past the limit.
    [[nodiscard]] std::vector<TimeWindow> windows(const Validation& validation,
                                                  const WindowDays& days) const {
        std::vector<TimeWindow> found;
        while (std::cmp_less(found.size(), validation.windows.value_or(mostSplits + 1))) {
            const auto after = [&](double offset) {
                return validation.start.value_or(dayStart(first_)) +
                       (static_cast<double>(found.size()) * days.test + offset) * day_;
            };
            const TimeWindow window{after(0), after(days.train), after(days.train + days.gap),
                                    after(days.train + days.gap + days.test)};
            const bool whole = window.testEnd <= dayStart(last_) + day_;
            if (window.testStart > last_ || (!whole && !validation.windows && !found.empty())) {
                break;
            }
            found.push_back(window);
        }
        return found;
    }

    [[nodiscard]] bool holdsEnough(const TimeWindow& window) const {
        return std::ranges::all_of(std::array{0U, 1U}, [&](std::size_t label) {
            return between(label, window.trainStart, window.trainEnd).size() >= enoughOfAClass &&
                   between(label, window.testStart, window.testEnd).size() >= enoughOfAClass;
        });
    }

    [[nodiscard]] std::optional<WindowDays> fittingDays(const Validation& validation) const {
        for (int weeks = 1; weeks <= mostSplits; ++weeks) {
            const WindowDays days{weeks * daysInWeek, daysInWeek, weeks * daysInWeek};
            if (days.train + days.gap + days.test > calendarDays()) {
                break;
            }
            const std::vector<TimeWindow> all = windows(validation, days);
            if (!all.empty() && all.size() <= mostSplits &&
                std::ranges::all_of(all, [&](const auto& window) { return holdsEnough(window); })) {
                return days;
            }
        }
        return std::nullopt;
    }

    /// A team would already have blocked a card whose fraud was known when the day began.
    void dropKnownGroups(std::vector<Row>& test, const TimeWindow& window) const {
        std::map<std::uint32_t, double> firstPositive;
        for (const Row row : between(1, window.trainStart, window.testEnd)) {
            firstPositive.try_emplace(data_.groups[row], data_.times[row]);
        }
        const double gap = window.testStart - window.trainEnd;
        std::erase_if(test, [&](Row row) {
            const auto known = firstPositive.find(data_.groups[row]);
            return known != firstPositive.end() && known->second < dayStart(data_.times[row]) - gap;
        });
    }

private:
    const Dataset& data_;
    double day_;
    double first_ = std::numeric_limits<double>::max();
    double last_ = std::numeric_limits<double>::lowest();
    std::array<std::vector<Row>, 2> byClass_;
};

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
        throw InputError(fmt::format("In {}, the {} window from {} until {} holds {} {}. Use "
                                     "longer windows or another start.",
                                     data.table->name, part, formatTime(data, start),
                                     formatTime(data, end), positives == 0 ? "no" : "only",
                                     data.wording.positives));
    }
}

} // namespace

void requireDays(const Dataset& data, std::string_view purpose) {
    if (data.times.empty()) {
        throw InputError(fmt::format("{} needs a time column, and {} has none. Choose one under "
                                     "Columns, or with --time.",
                                     purpose, data.table->name));
    }
    if (!data.dayLength) {
        throw InputError(fmt::format("{} needs the unit of the time column in {}. State it under "
                                     "Columns, or with --time-unit.",
                                     purpose, data.table->name));
    }
}

std::vector<Split> timeWindows(const Dataset& data, const Validation& validation,
                               const std::stop_token& stop) {
    requireDays(data, "Validation by time");
    checkTimeSettings(data, validation);
    const Timeline timeline(data);
    const std::vector<TimeWindow> windows = timeline.windows(validation, *validation.days);
    if (windows.size() > mostSplits) {
        throw InputError(fmt::format("That makes more than {} windows. Use a longer test window.",
                                     formatCount(mostSplits)));
    }
    if (std::cmp_less(windows.size(), validation.windows.value_or(1))) {
        throw InputError(fmt::format(
            "{} spans {}, which leaves room for {} of these lengths from that start.",
            data.table->name, formatCount(timeline.calendarDays(), "day", "days"),
            windows.empty() ? "no test window"
                            : "only " + formatCount(windows.size(), "window", "windows")));
    }
    std::vector<Split> splits;
    for (const TimeWindow& window : windows) {
        throwIfStopped(stop);
        std::vector<Row> test = timeline.rowsBetween(window.testStart, window.testEnd);
        if (validation.dropKnownGroups) {
            timeline.dropKnownGroups(test, window);
        }
        Split split = makeSplit(data,
                                std::make_shared<const std::vector<Row>>(
                                    timeline.rowsBetween(window.trainStart, window.trainEnd)),
                                std::move(test));
        requireBothClasses(data, "training", window.trainStart, window.trainEnd, split.trainRows,
                           split.trainPositives);
        requireBothClasses(data, "test", window.testStart, window.testEnd, split.test.size(),
                           split.testPositives);
        split.fold = static_cast<std::uint32_t>(splits.size());
        split.window = window;
        splits.push_back(std::move(split));
    }
    return splits;
}

std::optional<WindowDays> fittingWindowDays(const Dataset& data, const Validation& validation) {
    return data.times.empty() || !data.dayLength ? std::nullopt
                                                 : Timeline(data).fittingDays(validation);
}

TimeVerdict judgeTimeValidation(const Dataset& data, const Validation& validation) {
    if (data.times.empty() || !data.timesAreDates) {
        return {.reason = "There are no dates to validate by."};
    }
    const Timeline timeline(data);
    const std::string span = formatCount(timeline.calendarDays(), "day", "days");
    if (timeline.calendarDays() < leastDaysByTime) {
        return {.reason =
                    fmt::format("The dates span {}; validation by time needs four weeks.", span)};
    }
    if (const auto days = timeline.fittingDays(validation)) {
        return {days, fmt::format("The dates span {}, so each model is tested on rows later than "
                                  "those it learned from, as it would be in use.",
                                  span)};
    }
    return {.reason = fmt::format("Windows of time would not all hold {} rows of each class.",
                                  enoughOfAClass)};
}

std::string describeWindows(const Dataset& data, const Validation& validation,
                            std::span<const Split> splits) {
    const auto [train, gap, test] = *validation.days;
    const auto undated =
        std::ranges::count_if(data.rows, [&](Row row) { return std::isnan(data.times[row]); });
    return fmt::format(
        "{} by time from {} (train {}, gap {}, test {} days){}{}",
        formatCount(splits.size(), "window", "windows"),
        formatTime(data, splits.front().window->trainStart), train, gap, test,
        validation.dropKnownGroups ? fmt::format(", known {} dropped", data.wording.groups) : "",
        undated > 0 ? ", leaving out " + formatCount(undated, "row", "rows") + " without a time"
                    : "");
}

std::string formatTime(const Dataset& data, double time) {
    return data.timesAreDates ? formatDate(time)
                              : "day " + formatNumber(time / data.dayLength.value_or(1), 6);
}

double parseStart(const Dataset& data, const std::string& text) {
    requireDays(data, "A start");
    std::tm date{};
    const char* const end = ::strptime(text.c_str(), "%Y-%m-%d", &date);
    const int day = date.tm_mday;
    const auto seconds = static_cast<double>(::timegm(&date));
    if (data.timesAreDates && end != nullptr && *end == '\0' && date.tm_mday == day) {
        return seconds;
    }
    if (const auto number = parseExact(text); number && !data.timesAreDates) {
        return *number;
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
