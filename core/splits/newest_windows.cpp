#include "core/splits/newest_windows.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fraudlens {
namespace {

constexpr int mostDefaultWindows = 12;
/// Fewer say little of how windows differ, so up to this many may train on what there is.
constexpr std::size_t enoughWindows = 4;
/// To learn from, and to measure by.
constexpr std::size_t enoughPositives = 50;

/// 1, 2, 3, 4, 6, 9, 13… weeks, from `least` days until one reaches `most`.
std::vector<double> lengthsFrom(double least, double most) {
    std::vector<double> lengths{least};
    while (lengths.back() < most) {
        lengths.push_back(7 *
                          std::max(lengths.back() / 7 + 1, std::floor(lengths.back() / 7 * 1.5)));
    }
    return lengths;
}

/// The shortest of `tests` that gives three windows with positives enough, in each and in all; or
/// else the one that comes nearest.
std::optional<WindowDays> bestDays(const Dataset& data, double gap, std::span<const double> tests) {
    const Timeline& timeline = *data.timeline;
    std::optional<WindowDays> best;
    std::pair<std::size_t, std::size_t> most;
    for (const double test : tests) {
        const std::vector<TimeWindow> windows = newestWindows(data, {.gap = gap, .test = test});
        std::array<std::size_t, 2> tested{};
        for (const TimeWindow& window : windows) {
            std::ranges::transform(tested, timeline.classesWithin(window.test()), tested.begin(),
                                   std::plus());
        }
        if (std::ranges::min(tested) < fewestOfAClass) {
            continue;
        }
        const double train =
            std::max(1.0, std::round(timeline.daysWithin(windows.front().train())));
        const std::pair held{std::min<std::size_t>(windows.size(), 3),
                             std::min(tested[1] / windows.size(), fewestOfAClass) *
                                 std::min(tested[1], enoughPositives)};
        if (held > most) {
            most = held;
            best = {train, gap, test};
        }
    }
    return best;
}

} // namespace

double labelsEnd(const Dataset& data) {
    return data.unripe ? data.unripe->span.start : data.timeline->wholeDays().end;
}

bool isPlenty(const std::array<std::size_t, 2>& classes) {
    constexpr std::size_t plentyOfRarer = 1500;
    constexpr std::size_t plentyOfRows = 200'000;
    return std::ranges::min(classes) >= plentyOfRarer && classes[0] + classes[1] >= plentyOfRows;
}

TimeSpan pastUpTo(const Timeline& timeline, double end) {
    const double all = timeline.daysBefore(end);
    double days = WindowDays().train;
    while (days < all && !isPlenty(timeline.classesWithin(timeline.daysUpTo(end, days)))) {
        days += 7 * std::ceil(days / 70);
    }
    return timeline.daysUpTo(end, days);
}

std::vector<TimeWindow> newestWindows(const Dataset& data, const WindowDays& days,
                                      std::optional<int> wanted) {
    const Timeline& timeline = *data.timeline;
    const auto pastOf = [&](TimeSpan test) {
        return pastUpTo(timeline, test.start - days.gap * timeline.day());
    };
    std::vector<TimeWindow> windows;
    double end = labelsEnd(data);
    // A model of far fewer days or positives would say little of the saved one.
    const TimeSpan newest = pastOf(timeline.daysUpTo(end, days.test));
    const double leastDays = std::min(WindowDays().train, timeline.daysBefore(newest.end));
    const std::size_t leastPositives =
        std::min(enoughPositives, timeline.classesWithin(newest)[1] / 2);
    constexpr int mostPassed = 2;
    int passed = 0;
    while (std::cmp_less(windows.size(), wanted.value_or(mostDefaultWindows))) {
        const TimeSpan test = timeline.daysUpTo(end, days.test);
        const TimeSpan train = pastOf(test);
        const double allowance = wanted || windows.size() < enoughWindows ? 2 : 1;
        const bool longEnough = allowance * timeline.daysBefore(train.end) >= leastDays &&
                                allowance * timeline.classesWithin(train)[1] >= leastPositives;
        const bool knownInTime =
            data.labelTimes.empty() ||
            std::cmp_greater_equal(std::ranges::count_if(timeline.within(train),
                                                         [&](Row row) {
                                                             return data.labelAsOf(row,
                                                                                   test.start) == 1;
                                                         }),
                                   fewestOfAClass);
        if (!longEnough || !knownInTime ||
            std::ranges::min(timeline.classesWithin(train)) < fewestOfAClass) {
            break;
        }
        if (std::ranges::min(timeline.classesWithin(test)) > 0) {
            windows.push_back({train.start, train.end, test.start, test.end});
        } else if (++passed > mostPassed) {
            break;
        }
        end = test.start;
    }
    std::ranges::reverse(windows);
    return windows;
}

std::optional<WindowDays> fittingWindowDays(const Dataset& data) {
    constexpr double mostCutsTried = 400;
    const double days = data.timeline->daysBefore(labelsEnd(data));
    const double gap = data.labelDelay();
    if (const auto best = bestDays(data, gap, lengthsFrom(WindowDays().test, days))) {
        return best;
    }
    // One forward split is still truer than shuffled folds, even with no gap.
    std::vector<double> anyLength{1};
    while (anyLength.back() < days) {
        anyLength.push_back(anyLength.back() + std::ceil(days / mostCutsTried));
    }
    const auto best = bestDays(data, gap, anyLength);
    return best ? best : bestDays(data, 0, anyLength);
}

} // namespace fraudlens
