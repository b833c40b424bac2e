#include "core/thresholds/tested_rows.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/evaluation/fit.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace fraudlens {
namespace {

void rankAndCount(TestedRows& tested, const Dataset& data) {
    if (!data.times.empty() && data.dayLength) {
        std::unordered_set<double> days;
        for (const ScoredRow& row : tested.ranked) {
            if (const double day = dayOf(data, row.row); !std::isnan(day)) {
                days.insert(day);
            }
        }
        tested.days = std::max<double>(days.size(), 1);
    }
    tested.ranked.shrink_to_fit();
    rankRows(tested.ranked);
    tested.curve = ThresholdCurve(tested.ranked, data.labels, data.amounts);
}

} // namespace

double dayOf(const Dataset& data, Row row) {
    return std::floor(data.times[row] / *data.dayLength);
}

TestedRows testedRows(const Dataset& data, const SplitPlan& plan, const ModelResult& result) {
    TestedRows tested;
    tested.folds.resize(plan.firstRepeat().size());
    bool complete = true;
    for (std::size_t index = 0; index < plan.splits.size(); ++index) {
        const Split& split = plan.splits[index];
        if (split.repeat != 0) {
            continue;
        }
        if (!result.folds[index]) {
            complete = false;
            continue;
        }
        TestedRows::Fold& fold = tested.folds[split.fold];
        if (split.innerPart == 0) {
            fold.window = split.window;
        }
        std::vector<ScoredRow>& rows = split.innerPart == 0 ? tested.ranked : fold.inner;
        for (std::size_t place = 0; place < split.test.size(); ++place) {
            rows.push_back({result.folds[index]->scores[place], split.test[place], split.fold});
        }
    }
    if (!complete) {
        tested.folds.clear();
    }
    for (TestedRows::Fold& fold : tested.folds) {
        rankRows(fold.inner);
    }
    rankAndCount(tested, data);
    // A hold-out tests only a share of each day, and a day's whole budget must not go to that
    // share.
    if (tested.days && !plan.splits.front().window) {
        *tested.days *= static_cast<double>(tested.ranked.size()) / data.rows.size();
    }
    return tested;
}

TestedRows testedRows(const Dataset& data, const std::string& scoreColumn) {
    const std::vector<double> scores = columnScores(data, scoreColumn, data.rows);
    TestedRows tested;
    for (std::size_t place = 0; place < scores.size(); ++place) {
        const Row row = data.rows[place];
        tested.ranked.push_back(
            {scores[place], row, data.givenFolds.empty() ? 0 : data.givenFolds[row]});
    }
    if (!data.givenFolds.empty()) {
        const auto [first, last] = std::ranges::minmax(tested.ranked, {}, &ScoredRow::fold);
        if (first.fold == last.fold || last.fold >= mostSplits) {
            throw InputError("The fold column of " + data.table->name + " needs from 2 to " +
                             formatCount(mostSplits) + " different values.");
        }
        tested.folds.resize(last.fold + 1);
    }
    rankAndCount(tested, data);
    return tested;
}

std::vector<ScoredRow> rowsWithOutcome(const Dataset& data, const TestedRows& tested,
                                       double threshold, Outcome outcome) {
    const bool alerted = outcome == Outcome::Caught || outcome == Outcome::FalseAlarm;
    const bool positive = outcome == Outcome::Caught || outcome == Outcome::Missed;
    const auto cut = std::ranges::partition_point(
        tested.ranked, [&](const ScoredRow& row) { return isAlert(row.score, threshold); });
    std::vector<ScoredRow> rows;
    std::copy_if(alerted ? tested.ranked.begin() : cut, alerted ? cut : tested.ranked.end(),
                 std::back_inserter(rows),
                 [&](const ScoredRow& row) { return (data.labels[row.row] != 0) == positive; });
    return rows;
}

} // namespace fraudlens
