#include "core/ledger/list_words.h"

#include "core/roles/classes.h"
#include "core/roles/event_time.h"
#include "core/table/distinct.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

bool speaksOfFraud(const NameWords& words) {
    return words.has(hint::fraud, hint::fraudulent, hint::isFraud, hint::foreignFraud,
                     hint::fraudReason);
}

bool isYesOrNo(const std::string& value) {
    return hintsAtAny(guessing::classKey(value), hint::yes, hint::no, hint::tick);
}

/// 0 if it is no verdict.
int fitAsVerdict(const Table& list, const Column& column) {
    constexpr std::size_t mostReasons = 200;
    const NameWords name(column.name);
    std::vector<std::string> values;
    for (const DistinctValue& value : distinctValues(column, mostReasons)) {
        values.push_back(column.text(value.firstRow));
    }
    if (values.empty() || values.size() > mostReasons || name.has(hint::remark) ||
        name.owner() != nullptr) {
        return 0;
    }
    if (std::ranges::all_of(values, isYesOrNo)) {
        const bool ofOthers = name.has(hint::aboutLabels, hint::prediction, hint::negation);
        return ofOthers ? 0 : speaksOfFraud(name) ? 5 : name.has(hint::verdict) ? 4 : 0;
    }
    if (std::ranges::none_of(
            values, [](const std::string& value) { return speaksOfFraud(NameWords(value)); })) {
        return 0;
    }
    // One line's free text may mention fraud while all the lines are frauds.
    const bool repeats =
        2 * values.size() <= list.rowCount - column.missing && 2 * column.missing < list.rowCount;
    return name.has(hint::verdict) ? 3 : name.has(hint::reason) ? 2 : repeats ? 1 : 0;
}

double medianOf(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

} // namespace

bool saysFraud(const std::string& value) {
    if (isYesOrNo(value)) {
        return !hintsAt(guessing::classKey(value), hint::no);
    }
    const NameWords words(value);
    // "Fraud: card not present" is fraud, and "not fraud" is not.
    return speaksOfFraud(words) &&
           !words.hasBefore(hint::negation, hint::fraud, hint::fraudulent, hint::foreignFraud);
}

void settleVerdict(const Table& list, ListRule& rule) {
    int best = 0;
    for (const Column& column : list.columns) {
        if (const int fit = column.kind == ColumnKind::DateTime ? 0 : fitAsVerdict(list, column);
            fit > best) {
            best = fit;
            rule.verdict = column.name;
        }
    }
}

std::string reportDateOf(const Table& list, std::span<const double> paidAt) {
    std::string best;
    std::pair<int, double> bestFit{0, 0};
    for (const Column& column : list.columns) {
        const std::shared_ptr<const Column> dates = asDates(list, column);
        const NameWords name(column.name);
        if (!dates || 2 * dates->missing > list.rowCount || name.has(hint::deadline, hint::birth)) {
            continue;
        }
        std::vector<double> all;
        std::vector<double> lags;
        for (Row line = 0; line < list.rowCount; ++line) {
            if (!dates->isMissing(line)) {
                all.push_back(dates->numbers[line]);
                if (!paidAt.empty() && !std::isnan(paidAt[line])) {
                    lags.push_back(dates->numbers[line] - paidAt[line]);
                }
            }
        }
        const bool saysReport = name.has(hint::labelEvent, hint::reported);
        // The payment's own time may be given in another zone, or as its day.
        const auto isLater = [](double lag) { return lag > secondsPerDay / 2; };
        const bool followsPayment =
            lags.empty() ? saysReport || !name.has(hint::event)
                         : std::ranges::count_if(lags, isLater) > std::ssize(lags) / 4;
        if (!followsPayment && !saysReport) {
            continue;
        }
        const std::pair fit{(followsPayment ? 4 : 1) + (saysReport ? 1 : 0) -
                                (name.has(hint::posting) ? 2 : 0),
                            -medianOf(all)};
        if (fit > bestFit) {
            bestFit = fit;
            best = column.name;
        }
    }
    return best;
}

} // namespace fraudlens
