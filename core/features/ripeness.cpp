#include "core/features/ripeness.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace fraudlens {
namespace {

/// Two days may be a weekend.
constexpr int fewestUnripeDays = 3;
constexpr int mostUnripeDays = 180;
constexpr int mostWeeksCompared = 12;
/// The log-likelihood ratio that steady weeks reach about once in a few thousand files.
constexpr double leastEvidence = 9;
/// Above it, the file holds one class first and then the other.
constexpr double mostUsualRate = 0.8;
constexpr double mostShareArrived = 0.4;

struct UsualRate {
    double rate = 0;
    /// How much further below it a week falls than independent rows would.
    double unsteadiness = 1;
};

/// By the median, so that an attack that has ended does not pass for the usual.
UsualRate usualRateBefore(const Timeline& timeline, double end) {
    std::vector<std::pair<double, double>> weeks; // The rate and the rows.
    for (int week = 0; week < mostWeeksCompared && timeline.daysBefore(end) >= 7; ++week) {
        const TimeSpan span = timeline.daysUpTo(end, 7);
        const auto [negatives, positives] = timeline.classesWithin(span);
        if (const double rows = negatives + positives; rows > 0) {
            weeks.emplace_back(positives / rows, rows);
        }
        end = span.start;
    }
    if (weeks.size() < 2) {
        return {};
    }
    std::ranges::sort(weeks);
    const double median = weeks[(weeks.size() - 1) / 2].first;
    double squares = 0;
    for (const auto& [rate, rows] : weeks) {
        squares += rate < median ? (median - rate) * (median - rate) * rows / median : 0;
    }
    return {median, std::max(1.0, 2 * squares / weeks.size())};
}

/// The last days that fall furthest short of `usual`, or else of the weeks before them.
std::optional<UnripeDays> shortestOfPositives(const Timeline& timeline,
                                              std::optional<UsualRate> usual) {
    const double end = timeline.wholeDays().end;
    const double longest = std::min<double>(mostUnripeDays, timeline.daysBefore(end) - 14);
    std::optional<UnripeDays> found;
    double strongest = leastEvidence;
    for (int days = fewestUnripeDays; days <= longest; ++days) {
        const TimeSpan span = timeline.daysUpTo(end, days);
        const auto [negatives, positives] = timeline.classesWithin(span);
        const auto [rate, unsteadiness] = usual ? *usual : usualRateBefore(timeline, span.start);
        const double expected = rate * static_cast<double>(negatives + positives);
        // Late labels dwindle to nothing, where fraud that has merely fallen does not.
        const auto newest = timeline.classesWithin(timeline.daysUpTo(end, days / 4.0));
        if (rate > mostUsualRate || positives >= mostShareArrived * expected ||
            newest[1] > mostShareArrived / 2 * rate * static_cast<double>(newest[0] + newest[1])) {
            continue;
        }
        const double evidence =
            expected - positives + (positives > 0 ? positives * std::log(positives / expected) : 0);
        if (evidence > strongest && evidence > leastEvidence * unsteadiness) {
            strongest = evidence;
            found = {span, expected};
        }
    }
    return found;
}

/// Late labels do not stop on one day: they thin out over the span of their delays. This fits such
/// a ramp to the days' positives, and gives the age at which 19 in 20 are in, if a sharp edge at
/// `edge` days fits clearly worse.
double ageOfRipeLabels(const Timeline& timeline, int edge, double unsteadiness) {
    constexpr double clearlyBetter = 6;
    constexpr double strayShare = 0.01; ///< Of the usual positives, on days that should have none.
    const double end = timeline.wholeDays().end;
    const int days = static_cast<int>(std::min<double>(timeline.daysBefore(end), 6 * edge + 28));
    std::vector<std::array<std::size_t, 2>> ofAge;
    ofAge.reserve(days);
    for (int age = 0; age < days; ++age) {
        ofAge.push_back(
            timeline.classesWithin(timeline.daysUpTo(timeline.daysUpTo(end, age).start, 1)));
    }
    const auto likelihood = [&](int first, int last) {
        double exposure = 0;
        double positives = 0;
        double sum = 0;
        for (int age = 0; age < days; ++age) {
            const double share = std::clamp(
                (age + 0.5 - first) / std::max(1e-9, 1.0 * last - first), strayShare, 1.0);
            exposure += share * static_cast<double>(ofAge[age][0] + ofAge[age][1]);
            positives += ofAge[age][1];
            sum += ofAge[age][1] * std::log(share);
        }
        return sum + positives * std::log(positives / exposure);
    };
    double best = likelihood(edge, edge) + clearlyBetter * unsteadiness;
    double age = edge;
    const int step = 1 + edge / 30;
    for (int first = 0; first <= edge; first += step) {
        for (int last = edge; last <= std::min(3 * edge, days / 2); last += step) {
            if (const double fit = likelihood(first, last); fit > best) {
                best = fit;
                age = std::ceil(std::lerp(first, last, 0.95));
            }
        }
    }
    return std::max<double>(age, edge);
}

std::optional<UnripeDays> daysShortOfPositives(const Timeline& timeline) {
    const std::optional<UnripeDays> rough = shortestOfPositives(timeline, std::nullopt);
    if (!rough) {
        return std::nullopt;
    }
    // Each cut has its own usual rate, whose noise would move the best one; so it is sought again.
    const UsualRate usual = usualRateBefore(timeline, rough->span.start);
    std::optional<UnripeDays> found = shortestOfPositives(timeline, usual);
    if (found) {
        const double end = found->span.end;
        const auto edge = static_cast<int>(
            std::lround(timeline.daysBefore(end) - timeline.daysBefore(found->span.start)));
        // Runs of positives move a week's count far more than the fit of a ramp over many weeks.
        found->span =
            timeline.daysUpTo(end, ageOfRipeLabels(timeline, edge, std::sqrt(usual.unsteadiness)));
        found->expectedPositives =
            usual.rate * static_cast<double>(timeline.within(found->span).size());
    }
    return found;
}

/// Many exports mark a fraud when it is reported, and leave other rows blank until they are old.
std::optional<UnripeDays> daysOfOnlyPositives(const Timeline& timeline,
                                              std::span<const double> times) {
    const double end = timeline.wholeDays().end;
    int days = 0;
    while (days < timeline.daysBefore(end) &&
           timeline.classesWithin(timeline.daysUpTo(end, days + 1))[0] == 0) {
        ++days;
    }
    const TimeSpan span = timeline.daysUpTo(end, days);
    const std::size_t labelled = timeline.within(span).size();
    const auto rows = std::ranges::count_if(
        times, [&](double time) { return time >= span.start && time < span.end; });
    const bool mostlyBlank = days > 0 && std::cmp_greater(rows, 2 * labelled);
    return mostlyBlank && timeline.classesWithin(timeline.wholeDays())[1] > labelled
               ? std::optional(UnripeDays{span})
               : std::nullopt;
}

} // namespace

LabelArrival labelArrival(const Timeline& timeline, std::span<const std::uint8_t> labels,
                          std::span<const double> times, std::span<const double> labelTimes) {
    constexpr std::size_t enoughLags = 50;
    std::vector<std::pair<double, double>> lags; // Each with its row's time.
    double asOf = timeline.lastTime();
    bool ofNegatives = false;
    for (const Row row : timeline.within(labelTimes.empty() ? TimeSpan() : timeline.wholeDays())) {
        ofNegatives |= labels[row] == 0 && !std::isnan(labelTimes[row]);
        if (labels[row] == 1 && labelTimes[row] >= times[row]) {
            lags.emplace_back(labelTimes[row] - times[row], times[row]);
            asOf = std::max(asOf, labelTimes[row]);
        }
    }
    if (lags.empty()) {
        return {};
    }
    std::ranges::sort(lags);
    // Of the newest rows only the quick reports can be in, so they would shorten the lags.
    const double longest = lags[lags.size() * 99 / 100].first;
    const auto isNew = [&](const auto& lag) { return lag.second > asOf - longest; };
    if (lags.size() - std::ranges::count_if(lags, isNew) >= enoughLags) {
        std::erase_if(lags, isNew);
    }
    const double most = lags[(lags.size() - 1) * 19 / 20].first;
    return {std::ceil(most / timeline.day()), asOf, ofNegatives || most > 0};
}

double labelDelayOf(const Timeline& timeline, const LabelArrival& arrival,
                    const std::optional<UnripeDays>& unripe) {
    // A delay that leaves no day to learn from shows only when the labels were loaded.
    if (arrival.days > 0 && 2 * arrival.days < timeline.daysBefore(timeline.wholeDays().end)) {
        return arrival.days;
    }
    if (unripe) {
        return std::ceil(timeline.daysBefore(unripe->span.end) -
                         timeline.daysBefore(unripe->span.start));
    }
    return defaultLabelDelay;
}

Unreported unreportedIn(const Timeline& timeline, std::span<const double> times) {
    const TimeSpan whole = timeline.wholeDays();
    const TimeSpan older{whole.start, std::midpoint(whole.start, whole.end)};
    const auto rows = std::ranges::count_if(
        times, [&](double time) { return time >= older.start && time < older.end; });
    return 5 * std::ssize(timeline.within(older)) < 4 * rows ? Unreported::Unlabelled
                                                             : Unreported::Negative;
}

std::optional<UnripeDays> findUnripeDays(const Timeline& timeline, std::span<const double> times,
                                         LabelArrival arrival) {
    if (const std::optional<UnripeDays> blank = daysOfOnlyPositives(timeline, times)) {
        return blank;
    }
    std::optional<UnripeDays> found = daysShortOfPositives(timeline);
    // Labels that come this quickly cannot explain so long a lull.
    if (found && arrival.telling &&
        arrival.asOf - found->span.start > (3 * arrival.days + 7) * timeline.day()) {
        found.reset();
    }
    const TimeSpan whole = timeline.wholeDays();
    const double start = timeline.dayStart(arrival.asOf) + (1 - arrival.days) * timeline.day();
    if (arrival.days == 0 || start >= (found ? found->span.start : whole.end) ||
        2 * timeline.daysBefore(start) < timeline.daysBefore(whole.end)) {
        return found;
    }
    const auto [negatives, positives] = timeline.classesWithin({whole.start, start});
    const TimeSpan span{start, whole.end};
    return UnripeDays{span,
                      static_cast<double>(timeline.within(span).size()) * positives /
                          (negatives + positives),
                      true};
}

} // namespace fraudlens
