#include "core/splits/splitter.h"

#include "core/splits/newest_windows.h"
#include "core/splits/stratified.h"
#include "core/splits/time_windows.h"

#include <algorithm>

namespace fraudlens {
namespace {

constexpr double leastDaysByTime = 28;

SplitRule automaticRule(const Dataset& data, const Validation& asked) {
    SplitRule rule{asked, true};
    Validation& validation = rule.validation;
    validation.protocol = Protocol::Folds;
    if (!data.givenFolds.empty()) {
        validation.protocol = Protocol::GivenFolds;
        return {validation, false, {ProtocolCause::FoldColumn}};
    }
    if (!data.timeline) {
        rule.reason = {ProtocolCause::NoDates};
        return rule;
    }
    if (data.roles.groupOwnsLabel) {
        rule.reason = {ProtocolCause::GroupLabel};
        return rule;
    }
    const TimeSpan whole = data.timeline->wholeDays();
    const double days = (whole.end - whole.start) / data.timeline->day();
    if (days < leastDaysByTime) {
        rule.reason = {ProtocolCause::ShortLog, days};
    } else if (const auto fitting = fittingWindowDays(data)) {
        validation.days = fitting;
        validation.protocol = Protocol::ByTime;
        rule.reason = {ProtocolCause::LongLog, days};
    } else {
        rule.reason = {ProtocolCause::FewPositives, days};
    }
    return rule;
}

} // namespace

SplitRule settleRule(const Dataset& data, const Validation& asked) {
    if (asked.protocol == Protocol::Automatic) {
        return automaticRule(data, asked);
    }
    SplitRule rule{asked};
    if (asked.protocol == Protocol::ByTime && !asked.days) {
        const auto fitting = data.timeline ? fittingWindowDays(data) : std::nullopt;
        rule.validation.days = fitting.value_or(WindowDays{.gap = data.labelDelay()});
        rule.byDefault = fitting && !asked.start;
    }
    return rule;
}

std::size_t Splitter::mostFolds() const {
    return Stratifier(data_, usableRows(), rule_.validation.splitCopies).mostFolds();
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

std::vector<Split> Splitter::outerSplits(const std::stop_token& stop) const {
    return rule_.method().outerSplits(*this, stop);
}

std::vector<Split> Splitter::encodingSplits(std::vector<Row> rows, std::uint64_t seed) const {
    return rule_.method().encodingSplits(*this, std::move(rows), seed);
}

std::optional<Split> Splitter::holdOut(std::vector<Row> rows, double testShare,
                                       std::uint64_t seed) const {
    return rule_.method().holdOut(*this, std::move(rows), testShare, seed);
}

std::vector<Split> Splitter::choosingSplits(std::vector<Row> rows, std::uint64_t seed,
                                            std::size_t most) const {
    return rule_.method().choosingSplits(*this, std::move(rows), seed, most);
}

std::vector<Split> Splitter::heldOutQuarter(std::vector<Row> rows, std::uint64_t seed) const {
    std::optional<Split> split = holdOut(std::move(rows), 0.25, seed);
    return split ? std::vector{std::move(*split)} : std::vector<Split>();
}

std::optional<TimeSpan> Splitter::finalSpan() const {
    return rule_.method().finalSpan(*this);
}

std::vector<Row> Splitter::finalRows() const {
    const std::optional<TimeSpan> span = finalSpan();
    return span ? rowsWithin(data_, *span) : usableRows();
}

const SplitMethod& SplitRule::method() const {
    switch (validation.protocol) {
    case Protocol::ByTime:
        return forwardWindows();
    case Protocol::GivenFolds:
        return givenFolds();
    case Protocol::HoldOut:
        return stratifiedHoldOut();
    case Protocol::Folds:
    case Protocol::Automatic:
        break;
    }
    return stratifiedFolds();
}

} // namespace fraudlens
