#include "core/splits/newest_windows.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

namespace fraudlens {
namespace {

/// A quarter of a year in weeks: older windows cost a fit each, and say less of the next one.
constexpr int mostDefaultWindows = 12;
/// With fewer there is no spread between windows to speak of, so no test is lengthened at their
/// cost.
constexpr std::size_t fewestWindows = 3;
/// Fewer say little of how windows differ, so up to this many may have a shorter past:
constexpr std::size_t enoughWindows = 4;
/// this share of the usual days and positives.
constexpr double shorterPast = 0.5;
/// To learn from, and to measure by: a recall then has a standard error of at most 0.07.
constexpr std::size_t enoughPositives = 50;
/// Past so many tests that lack a class, the older log is taken to be of another kind.
constexpr int mostPassedOver = 2;
/// Lengths grow by a share, so that a log of years needs few tries: coarsely for a test,
constexpr double testGrowth = 1.5;
/// and finely for training, where each week costs time.
constexpr double stepsToDoublePast = 10;
constexpr double daysOfWeek = 7;

/// 1, 2, 3, 4, 6, 9, 13… weeks, from `least` days until one reaches `most`.
std::vector<double> lengthsFrom(double least, double most) {
    std::vector<double> lengths{least};
    while (lengths.back() < most) {
        const double weeks = lengths.back() / daysOfWeek;
        lengths.push_back(daysOfWeek * std::max(weeks + 1, std::floor(weeks * testGrowth)));
    }
    return lengths;
}

/// The shortest of `tests` that gives `fewestWindows` with positives enough, in each and in all; or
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
        const std::pair held{std::min(windows.size(), fewestWindows),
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
    // A budget of time: a smaller fit is quick, however few or many positives it has.
    constexpr std::size_t plentyOfRarer = 1500;
    constexpr std::size_t plentyOfRows = 200'000;
    return std::ranges::min(classes) >= plentyOfRarer && classes[0] + classes[1] >= plentyOfRows;
}

TimeSpan pastUpTo(const Timeline& timeline, double end) {
    const double all = timeline.daysBefore(end);
    double days = WindowDays().train;
    while (days < all && !isPlenty(timeline.classesWithin(timeline.daysUpTo(end, days)))) {
        days += daysOfWeek * std::ceil(days / daysOfWeek / stepsToDoublePast);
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
    int passed = 0;
    while (std::cmp_less(windows.size(), wanted.value_or(mostDefaultWindows))) {
        const TimeSpan test = timeline.daysUpTo(end, days.test);
        const TimeSpan train = pastOf(test);
        const double share = wanted || windows.size() < enoughWindows ? shorterPast : 1;
        const bool longEnough = timeline.daysBefore(train.end) >= share * leastDays &&
                                timeline.classesWithin(train)[1] >= share * leastPositives;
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
        } else if (++passed > mostPassedOver) {
            break;
        }
        end = test.start;
    }
    std::ranges::reverse(windows);
    return windows;
}

std::optional<WindowDays> fittingWindowDays(const Dataset& data) {
    // Each length lays out its windows anew, and settling a rule must stay quick.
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
