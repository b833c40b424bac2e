#include "core/splits/splitter.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/random.h"
#include "core/splits/forward.h"
#include "core/splits/newest_windows.h"
#include "core/splits/stratified.h"
#include "core/splits/time_windows.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace fraudlens {
namespace {

constexpr double leastDaysByTime = 28;

/// One split for each given fold among `rows`; past `most`, several folds share one.
std::vector<Split> splitByGivenFolds(const Dataset& data, std::vector<Row> rows, std::size_t most) {
    std::map<std::uint32_t, std::size_t> places;
    for (const Row row : rows) {
        places.try_emplace(data.givenFolds[row]);
    }
    std::size_t next = 0;
    for (auto& [fold, place] : places) {
        place = next++ % most;
    }
    std::vector<std::vector<Row>> tests(std::min(most, places.size()));
    for (const Row row : rows) {
        tests[places[data.givenFolds[row]]].push_back(row);
    }
    const auto pool = std::make_shared<const std::vector<Row>>(std::move(rows));
    std::vector<Split> splits;
    for (std::vector<Row>& test : tests) {
        splits.push_back(makeSplit(data, pool, std::move(test)));
        splits.back().fold = static_cast<std::uint32_t>(splits.size() - 1);
    }
    return splits;
}

std::vector<Split> givenFoldSplits(const Dataset& data) {
    if (data.givenFolds.empty()) {
        throw InputError("Given folds need a column that names each row's fold.");
    }
    const std::size_t count = std::ranges::max(data.givenFolds) + 1;
    if (count < 2 || count > mostSplits) {
        throw InputError(fmt::format("The fold column of {} has {}. It needs from 2 to {}.",
                                     data.table->name, formatCount(count, "value", "values"),
                                     formatCount(mostSplits)));
    }
    std::vector<Split> splits = splitByGivenFolds(data, data.rows, count);
    for (const Split& split : splits) {
        if (!split.holdsOfEachClass(1)) {
            throw InputError(fmt::format("In {}, the given fold that starts at row {} (counting "
                                         "from 1) leaves only one class to test or to "
                                         "train on. Every fold needs both classes.",
                                         data.table->name, split.test.front() + 1));
        }
    }
    return splits;
}

SplitRule automaticRule(const Dataset& data, const Validation& asked) {
    SplitRule rule{asked, true};
    Validation& validation = rule.validation;
    validation.protocol = Protocol::Folds;
    if (!data.givenFolds.empty()) {
        validation.protocol = Protocol::GivenFolds;
        return {validation, false, "A column names each row's fold."};
    }
    if (!data.timeline) {
        rule.reason = "There are no dates to validate by.";
        return rule;
    }
    const TimeSpan whole = data.timeline->wholeDays();
    const double days = (whole.end - whole.start) / data.timeline->day();
    const std::string span = "The rows span " + formatCount(days, "day", "days");
    if (days < leastDaysByTime) {
        rule.reason = span + "; validation by time needs four weeks.";
    } else if (const auto fitting = fittingWindowDays(data)) {
        validation.days = fitting;
        validation.protocol = Protocol::ByTime;
        rule.reason = span + ", so each model is tested on rows later than those it learned from, "
                             "as it would be in use.";
    } else {
        rule.reason = fmt::format("No day has {} rows of each class both before and after it, so "
                                  "models cannot be tested on later rows.",
                                  fewestOfAClass);
    }
    return rule;
}

} // namespace

SplitRule settleRule(const Dataset& data, const Validation& asked) {
    if (asked.protocol == Protocol::Automatic) {
        return automaticRule(data, asked);
    }
    SplitRule rule{asked};
    if (rule.byTime() && !asked.days) {
        const auto fitting = data.timeline ? fittingWindowDays(data) : std::nullopt;
        rule.validation.days = fitting.value_or(WindowDays{.gap = data.gapDays});
        rule.byDefault = fitting && !asked.start;
    }
    return rule;
}

std::vector<Row> Splitter::usableRows() const {
    std::vector<Row> rows = data_.rows;
    if (rule_.byDefault && data_.unripe) {
        const TimeSpan span = data_.unripe->span;
        std::erase_if(rows, [&](Row row) {
            return data_.times[row] >= span.start && data_.times[row] < span.end;
        });
    }
    return rows;
}

std::size_t Splitter::mostFolds() const {
    return Stratifier(data_, usableRows(), rule_.validation.splitCopies).mostFolds();
}

std::vector<Split> Splitter::outerSplits(const std::stop_token& stop) const {
    const Validation& validation = rule_.validation;
    if (validation.protocol == Protocol::GivenFolds) {
        return givenFoldSplits(data_);
    }
    if (rule_.byTime()) {
        return windowSplits(data_, rule_, stop);
    }
    const Stratifier stratifier(data_, usableRows(), validation.splitCopies);
    if (validation.protocol == Protocol::HoldOut) {
        stratifier.requireParts(2, "a hold-out");
        std::vector splits{
            stratifier.holdOut(validation.testShare, deriveSeed(validation.seed, "hold-out"))};
        stratifier.requireBothClasses(splits);
        return splits;
    }
    const auto folds = static_cast<std::size_t>(validation.folds);
    stratifier.requireParts(folds, fmt::format("{} folds", folds));
    std::vector<Split> splits;
    for (std::uint32_t repeat = 0; std::cmp_less(repeat, validation.repeats); ++repeat) {
        throwIfStopped(stop);
        for (Split& split : stratifier.folds(folds, deriveSeed(validation.seed, repeat))) {
            split.repeat = repeat;
            splits.push_back(std::move(split));
        }
    }
    stratifier.requireBothClasses(splits);
    return splits;
}

std::vector<Split> Splitter::parts(std::vector<Row> rows, std::size_t count,
                                   std::uint64_t seed) const {
    if (rule_.byTime()) {
        return ForwardSplitter(data_, std::move(rows), rule_.validation.days->gap).parts(count);
    }
    if (rule_.validation.protocol == Protocol::GivenFolds) {
        if (std::vector<Split> given = splitByGivenFolds(data_, rows, count); given.size() > 1) {
            return given;
        }
    }
    const Stratifier stratifier(data_, std::move(rows), rule_.validation.splitCopies);
    return stratifier.folds(std::clamp<std::size_t>(stratifier.mostFolds(), 2, count), seed);
}

std::optional<Split> Splitter::holdOut(std::vector<Row> rows, double testShare,
                                       std::uint64_t seed) const {
    if (rule_.byTime()) {
        return ForwardSplitter(data_, std::move(rows), rule_.validation.days->gap)
            .holdOut(testShare);
    }
    Split split =
        rule_.validation.protocol == Protocol::GivenFolds
            ? parts(std::move(rows), std::max(2L, std::lround(1 / testShare)), seed).back()
            : Stratifier(data_, std::move(rows), rule_.validation.splitCopies)
                  .holdOut(testShare, seed);
    return split.holdsOfEachClass(1) ? std::optional(std::move(split)) : std::nullopt;
}

std::vector<Split> Splitter::choosingSplits(std::vector<Row> rows, std::uint64_t seed,
                                            std::size_t most) const {
    if (rule_.byTime() || most == 1) {
        // A model of the first few days would score unlike one of the whole window.
        std::optional<Split> newest = holdOut(std::move(rows), 0.25, seed);
        return newest ? std::vector{std::move(*newest)} : std::vector<Split>();
    }
    std::vector<Split> splits = parts(std::move(rows), most, seed);
    std::erase_if(splits, [](const Split& split) { return !split.holdsOfEachClass(1); });
    return splits;
}

std::optional<TimeSpan> Splitter::finalSpan() const {
    if (!rule_.byTime()) {
        return std::nullopt;
    }
    const Timeline& timeline = *data_.timeline;
    const double end = std::min(labelsEnd(data_), timeline.stretches().back().end);
    double days = rule_.validation.days->train;
    const std::size_t least = rule_.byDefault ? fewestOfAClass : 1;
    // A quiet spell at the end must not leave the model nothing to learn.
    while (std::ranges::min(timeline.classesWithin(timeline.daysUpTo(end, days))) < least &&
           days < timeline.daysBefore(end)) {
        days += std::ceil(days / 10);
    }
    return timeline.daysUpTo(end, days);
}

std::vector<Row> Splitter::finalRows() const {
    const std::optional<TimeSpan> span = finalSpan();
    return span ? rowsWithin(data_, *span) : usableRows();
}

} // namespace fraudlens
