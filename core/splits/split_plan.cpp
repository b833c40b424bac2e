#include "core/splits/split_plan.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/random.h"
#include "core/splits/newest_windows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fraudlens {
namespace {

void checkRanges(const Validation& validation) {
    if (validation.folds < 2 || validation.repeats < 1) {
        throw InputError("Cross-validation needs at least 2 folds and 1 repeat.");
    }
    if (std::int64_t{validation.folds} * validation.repeats > mostSplits) {
        throw InputError(
            fmt::format("Folds × repeats may be at most {}.", formatCount(mostSplits)));
    }
    if (std::isnan(validation.testShare) || validation.testShare <= 0 ||
        validation.testShare >= 1) {
        throw InputError("The hold-out share must lie between 0 and 1, such as 0.25.");
    }
}

void summarizeWindows(const Dataset& data, const SplitPlan& plan, PlanSummary& summary) {
    const Timeline& timeline = *data.timeline;
    const TimeWindow& first = *plan.splits.front().window;
    summary.days = *plan.validation.days;
    summary.tested = daysOf(data, *plan.testedPeriod());
    summary.knownGroupsDropped = plan.validation.dropKnownGroups;
    summary.undatedRows = timeline.undated();
    if (plan.byDefault) {
        const double days =
            timeline.daysBefore(labelsEnd(data)) - timeline.daysBefore(first.testStart);
        for (const Split& split : plan.reported()) {
            summary.days.train = std::max(summary.days.train,
                                          std::round(timeline.daysWithin(split.window->train())));
        }
        summary.shortOfTraining = true;
        summary.windowsPassedOver =
            std::max(0L, std::lround(days / summary.days.test) - std::ssize(plan.splits));
    }
}

PlanSummary summaryOf(const Dataset& data, const SplitPlan& plan) {
    PlanSummary summary{.protocol = plan.validation.protocol,
                        .splits = plan.firstRepeat().size(),
                        .repeats = plan.reportedCount / plan.firstRepeat().size(),
                        .testShare = plan.validation.testShare,
                        .groupsWhole = !data.groups.empty(),
                        .copiesApart = data.groups.empty() && plan.validation.splitCopies};
    if (plan.testedPeriod()) {
        summarizeWindows(data, plan, summary);
    }
    return summary;
}

/// Nobody asked for ten folds, so a small file gets as many as it fills.
void fitFoldsToData(const Dataset& data, SplitRule& rule) {
    const std::size_t most = Splitter(data, rule).mostFolds();
    if (most >= 2 && std::cmp_less(most, rule.validation.folds)) {
        rule.validation.folds = static_cast<int>(most);
        rule.reason.foldsFilled = most;
    }
}

/// Whether other folds' test rows, of both classes, may choose this fold's threshold.
bool othersCanChoose(const Dataset& data, const SplitPlan& plan, const Split& split) {
    if (!split.window) {
        return plan.firstRepeat().size() > 1;
    }
    std::array<bool, 3> seen{};
    for (const Split& earlier : plan.firstRepeat().first(split.fold)) {
        for (const Row row : earlier.test) {
            seen[data.labelAsOf(row, split.window->testStart)] |=
                labelledInTimeFor(*split.window, data.times[row]);
        }
        if (seen[0] && seen[1]) {
            return true;
        }
    }
    return false;
}

void addInnerSplits(const Dataset& data, SplitPlan& plan, const std::stop_token& stop) {
    std::vector<Split> inner;
    for (const Split& outer : plan.firstRepeat()) {
        throwIfStopped(stop);
        if (othersCanChoose(data, plan, outer)) {
            continue;
        }
        const std::uint64_t seed =
            deriveSeed(deriveSeed(plan.validation.seed, "inner"), outer.fold);
        for (Split& split : Splitter(data, plan).choosingSplits(outer.train(), seed)) {
            split.innerPart = std::exchange(split.fold, outer.fold) + 1;
            inner.push_back(std::move(split));
        }
    }
    std::ranges::move(inner, std::back_inserter(plan.splits));
}

} // namespace

DaySpan daysOf(const Dataset& data, TimeSpan span) {
    const Timeline& timeline = *data.timeline;
    const double last = std::max(span.start, timeline.dayStart(span.end - timeline.day() * 1e-6));
    const double unit = data.timesAreDates ? 1 : timeline.day();
    return {span.start / unit, last / unit, data.timesAreDates};
}

std::span<const Split> SplitPlan::firstRepeat() const {
    const std::span<const Split> all = reported();
    return {all.begin(), std::ranges::find(all, 1U, &Split::repeat)};
}

std::optional<TimeSpan> SplitPlan::testedPeriod() const {
    if (!splits.front().window) {
        return std::nullopt;
    }
    return TimeSpan{splits.front().window->testStart, reported().back().window->testEnd};
}

const Split& SplitPlan::likeFinalFit() const {
    return testedPeriod() ? reported().back() : splits.front();
}

double SplitPlan::testToTrainRatio() const {
    if (method().testsLaterRows()) {
        return 0;
    }
    double test = 0;
    double train = 0;
    for (const Split& split : reported()) {
        test += split.test.size();
        train += split.trainRows;
    }
    return test / train;
}

SplitPlan makePlan(const Dataset& data, const Validation& validation, InnerSplits inner,
                   const std::stop_token& stop) {
    checkRanges(validation);
    SplitPlan plan{settleRule(data, validation)};
    if (plan.byDefault && plan.method().dealsRows()) {
        fitFoldsToData(data, plan);
    }
    plan.splits = Splitter(data, plan).outerSplits(stop);
    plan.reportedCount = plan.splits.size();
    plan.summary = summaryOf(data, plan);
    if (inner == InnerSplits::Make) {
        addInnerSplits(data, plan, stop);
    } else {
        for (Split& split : plan.splits) {
            split.leadIn = {};
        }
    }
    return plan;
}

} // namespace fraudlens
