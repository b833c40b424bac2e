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

std::string describeWindows(const Dataset& data, const SplitPlan& plan) {
    const auto [train, gap, test] = *plan.validation.days;
    const TimeWindow& first = *plan.splits.front().window;
    const long passed = std::lround((data.timeline->daysBefore(labelsEnd(data)) -
                                     data.timeline->daysBefore(first.testStart)) /
                                    test) -
                        std::ssize(plan.splits);
    const std::size_t undated = data.timeline->undated();
    return fmt::format(
        "{} by time, testing {} (train {}{}, gap {}, test {} days){}{}{}",
        formatCount(plan.splits.size(), "window", "windows"),
        formatSpan(data, {first.testStart, plan.splits.back().window->testEnd}),
        plan.byDefault && data.timeline->daysBefore(first.trainEnd) < train ? "up to " : "", train,
        gap, test,
        plan.byDefault && passed > 0
            ? fmt::format(", passing over {} with no {}", passed, data.wording.positives)
            : "",
        plan.validation.dropKnownGroups ? fmt::format(", known {} dropped", data.wording.groups)
                                        : "",
        undated > 0 ? ", leaving out " + formatCount(undated, "row", "rows") + " without a time"
                    : "");
}

std::string describe(const Dataset& data, const SplitPlan& plan) {
    const Validation& validation = plan.validation;
    const std::string together = data.groups.empty()
                                     ? (validation.splitCopies ? ", copies dealt separately" : "")
                                     : fmt::format(", {} kept whole", data.wording.groups);
    switch (validation.protocol) {
    case Protocol::GivenFolds:
        return fmt::format("{} given folds", plan.splits.size());
    case Protocol::ByTime:
        return describeWindows(data, plan);
    case Protocol::HoldOut:
        return fmt::format("one stratified hold-out of {}%{}",
                           formatNumber(100 * validation.testShare), together);
    default:
        return fmt::format("stratified {}-fold cross-validation{}{}", validation.folds,
                           validation.repeats > 1 ? fmt::format(" × {}", validation.repeats) : "",
                           together);
    }
}

/// Nobody asked for ten folds, so a small file gets as many as it fills.
void fitFoldsToData(const Dataset& data, SplitRule& rule) {
    const std::size_t most = Splitter(data, rule).mostFolds();
    if (most >= 2 && std::cmp_less(most, rule.validation.folds)) {
        rule.validation.folds = static_cast<int>(most);
        rule.reason += fmt::format(" The rows fill only {} folds.", most);
    }
}

/// Whether other folds' test rows, of both classes, may choose this fold's threshold.
bool othersCanChoose(const Dataset& data, const SplitPlan& plan, const Split& split) {
    if (!split.window) {
        return plan.firstRepeat().size() > 1;
    }
    std::array<bool, 2> seen{};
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
    plan.description = describe(data, plan);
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
