#include "core/splits/validation.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/random.h"
#include "core/splits/stratified.h"
#include "core/splits/time_windows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fraudlens {
namespace {

constexpr std::size_t innerFolds = 5;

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

std::vector<Split> givenFolds(const Dataset& data) {
    if (data.givenFolds.empty()) {
        throw InputError("Given folds need a column that names each row's fold.");
    }
    std::map<std::uint32_t, std::vector<Row>> tests;
    for (const Row row : data.rows) {
        tests[data.givenFolds[row]].push_back(row);
    }
    if (tests.size() < 2 || tests.size() > mostSplits) {
        throw InputError(fmt::format("The fold column of {} has {}. It needs from 2 to {}.",
                                     data.table->name, formatCount(tests.size(), "value", "values"),
                                     formatCount(mostSplits)));
    }
    const auto pool = std::make_shared<const std::vector<Row>>(data.rows);
    std::vector<Split> splits;
    for (auto& [value, test] : tests) {
        Split split = makeSplit(data, pool, std::move(test));
        split.fold = static_cast<std::uint32_t>(splits.size());
        if (!split.holdsOfEachClass(1)) {
            throw InputError(fmt::format(
                "In {}, the given fold that starts at row {} leaves only one class to test or to "
                "train on. Every fold needs both classes.",
                data.table->name, split.test.front() + 1));
        }
        splits.push_back(std::move(split));
    }
    return splits;
}

/// Settles an automatic protocol, and says why.
void chooseProtocol(const Dataset& data, SplitPlan& plan) {
    Validation& validation = plan.validation;
    if (!data.givenFolds.empty()) {
        validation.protocol = Protocol::GivenFolds;
        plan.reason = "A column names each row's fold.";
        return;
    }
    const TimeVerdict verdict = judgeTimeValidation(data, validation);
    validation.protocol = verdict.days ? Protocol::ByTime : Protocol::Folds;
    validation.days = verdict.days;
    plan.reason = verdict.reason;
}

void addReportedSplits(const Dataset& data, SplitPlan& plan, const std::stop_token& stop) {
    Validation& validation = plan.validation;
    const std::string together = data.groups.empty()
                                     ? (validation.splitCopies ? ", copies dealt separately" : "")
                                     : fmt::format(", {} kept whole", data.wording.groups);
    if (validation.protocol == Protocol::GivenFolds) {
        plan.splits = givenFolds(data);
        plan.description = fmt::format("{} given folds", plan.splits.size());
    } else if (validation.protocol == Protocol::ByTime) {
        if (!validation.days) {
            validation.days = fittingWindowDays(data, validation).value_or(WindowDays());
        }
        plan.splits = timeWindows(data, validation, stop);
        plan.description = describeWindows(data, validation, plan.splits);
    } else if (validation.protocol == Protocol::HoldOut) {
        plan.splits = {Stratifier(data, data.rows, validation.splitCopies)
                           .holdOut(validation.testShare, deriveSeed(validation.seed, "hold-out"))};
        plan.description = fmt::format("one stratified hold-out of {}%{}",
                                       formatNumber(100 * validation.testShare), together);
    } else {
        const Stratifier stratifier(data, data.rows, validation.splitCopies);
        for (std::uint32_t repeat = 0; std::cmp_less(repeat, validation.repeats); ++repeat) {
            throwIfStopped(stop);
            for (Split& split : stratifier.folds(static_cast<std::size_t>(validation.folds),
                                                 deriveSeed(validation.seed, repeat))) {
                split.repeat = repeat;
                plan.splits.push_back(std::move(split));
            }
        }
        plan.description = fmt::format(
            "stratified {}-fold cross-validation{}{}", validation.folds,
            validation.repeats > 1 ? fmt::format(" × {}", validation.repeats) : "", together);
    }
    plan.reportedCount = plan.splits.size();
}

/// Whether other folds' test rows, of both classes, may choose this fold's threshold.
bool othersCanChoose(const Dataset& data, const SplitPlan& plan, const Split& split) {
    if (!split.window) {
        return plan.firstRepeat().size() > 1;
    }
    std::array<bool, 2> seen{};
    for (const Split& earlier : plan.firstRepeat().first(split.fold)) {
        for (const Row row : earlier.test) {
            seen[data.labels[row]] |= labelledInTimeFor(*split.window, data.times[row]);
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
        const Stratifier stratifier(data, outer.train(), plan.validation.splitCopies);
        const std::size_t folds = std::min(innerFolds, stratifier.mostFolds());
        if (folds < 2) {
            continue;
        }
        const std::uint64_t seed =
            deriveSeed(deriveSeed(plan.validation.seed, "inner"), outer.fold);
        for (Split& split : stratifier.folds(folds, seed)) {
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

SplitPlan makePlan(const Dataset& data, const Validation& validation, InnerSplits inner,
                   const std::stop_token& stop) {
    checkRanges(validation);
    SplitPlan plan{.validation = validation};
    if (validation.protocol == Protocol::Automatic) {
        chooseProtocol(data, plan);
    }
    addReportedSplits(data, plan, stop);
    if (inner == InnerSplits::Make) {
        addInnerSplits(data, plan, stop);
    }
    return plan;
}

} // namespace fraudlens
