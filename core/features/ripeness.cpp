#include "core/features/ripeness.h"

#include <algorithm>
#include <cmath>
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

std::optional<UnripeDays> daysShortOfPositives(const Timeline& timeline) {
    // Each cut has its own usual rate, whose noise would move the best one; so it is sought again.
    const std::optional<UnripeDays> rough = shortestOfPositives(timeline, std::nullopt);
    return rough ? shortestOfPositives(timeline, usualRateBefore(timeline, rough->span.start))
                 : rough;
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
    std::vector<double> delays;
    double asOf = timeline.lastTime();
    bool ofNegatives = false;
    for (const Row row : timeline.within(labelTimes.empty() ? TimeSpan() : timeline.wholeDays())) {
        ofNegatives |= labels[row] == 0 && !std::isnan(labelTimes[row]);
        if (labels[row] == 1 && labelTimes[row] >= times[row]) {
            delays.push_back(labelTimes[row] - times[row]);
            asOf = std::max(asOf, labelTimes[row]);
        }
    }
    if (delays.empty()) {
        return {};
    }
    const auto most = delays.begin() + std::ssize(delays) * 4 / 5;
    std::ranges::nth_element(delays, most);
    return {std::ceil(*most / timeline.day()), asOf, ofNegatives || *most > 0};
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
    return UnripeDays{span, static_cast<double>(timeline.within(span).size()) * positives /
                                (negatives + positives)};
}

} // namespace fraudlens
