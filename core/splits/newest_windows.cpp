#include "core/splits/newest_windows.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fraudlens {
namespace {

constexpr int mostDefaultWindows = 12;
/// Fewer say little of how windows differ, so up to this many may train on what there is.
constexpr std::size_t enoughWindows = 4;

/// 1, 2, 3, 4, 6, 9, 13… weeks, from `least` days until one reaches `most`.
std::vector<double> lengthsFrom(double least, double most) {
    std::vector<double> lengths{least};
    while (lengths.back() < most) {
        lengths.push_back(7 *
                          std::max(lengths.back() / 7 + 1, std::floor(lengths.back() / 7 * 1.5)));
    }
    return lengths;
}

/// From 0 to 1: whether the windows are several, with positives enough to learn and to measure.
double worthOf(const Timeline& timeline, std::span<const TimeWindow> windows, double test,
               double end) {
    constexpr double enoughPositives = 50;
    double trained = 0;
    std::array<double, 2> tested{};
    for (const TimeWindow& window : windows) {
        trained += timeline.classesWithin(window.train())[1];
        for (const std::size_t label : {0U, 1U}) {
            tested[label] += timeline.classesWithin(window.test())[label];
        }
    }
    if (std::ranges::min(tested) < fewestOfAClass) {
        return 0;
    }
    const auto count = static_cast<double>(windows.size());
    const auto upTo = [](double value, double enough) { return std::min(1.0, value / enough); };
    // Passing over a window without positives hides its false alerts.
    const double covered =
        count * test / (timeline.daysBefore(end) - timeline.daysBefore(windows.front().testStart));
    return upTo(count, 3) * covered *
           std::sqrt(upTo(trained / count, enoughPositives) * upTo(tested[1], enoughPositives) *
                     upTo(tested[1] / count, fewestOfAClass));
}

/// The days that the newest window could train on.
double roomToTrain(const Timeline& timeline, double end, double gap, double test) {
    return timeline.daysBefore(timeline.daysUpTo(end, test).start - gap * timeline.day());
}

std::optional<WindowDays> bestDays(const Dataset& data, double gap, std::span<const double> tests) {
    // Longer windows are staler, so they must be clearly better.
    constexpr double clearlyBetter = 1.1;
    const Timeline& timeline = *data.timeline;
    std::optional<WindowDays> best;
    double most = 0;
    for (const double test : tests) {
        const double room = roomToTrain(timeline, labelsEnd(data), gap, test);
        for (const double train : lengthsFrom(WindowDays().train, room)) {
            const WindowDays days{std::min(train, room), gap, test};
            if (const double worth =
                    worthOf(timeline, newestWindows(data, days), test, labelsEnd(data));
                worth > clearlyBetter * most) {
                most = worth;
                best = days;
            }
        }
    }
    return best;
}

} // namespace

double labelsEnd(const Dataset& data) {
    return data.unripe ? data.unripe->span.start : data.timeline->wholeDays().end;
}

std::vector<TimeWindow> newestWindows(const Dataset& data, const WindowDays& days,
                                      std::optional<int> wanted) {
    const Timeline& timeline = *data.timeline;
    std::vector<TimeWindow> windows;
    double end = labelsEnd(data);
    constexpr int mostPassed = 2;
    int passed = 0;
    while (std::cmp_less(windows.size(), wanted.value_or(mostDefaultWindows))) {
        const TimeSpan test = timeline.daysUpTo(end, days.test);
        const TimeSpan train =
            timeline.daysUpTo(test.start - days.gap * timeline.day(), days.train);
        const double room = timeline.daysBefore(train.end);
        // A window too early for any history of labels would test another kind of model than the
        // saved one.
        const HistoryPlan& history = data.plan.history;
        const bool unlike = history.usesLabels() && room <= history.daysToFirstLabels();
        const std::size_t wantedShort = enoughWindows - (unlike ? 1 : 0);
        const bool longEnough = room >= days.train || (2 * room >= days.train &&
                                                       (wanted || windows.size() < wantedShort));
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
