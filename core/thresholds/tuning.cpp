#include "core/thresholds/tuning.h"

#include "core/base/error.h"

#include <algorithm>
#include <bit>
#include <tuple>

namespace fraudlens {
namespace {

/// Gives the tested rows of one group on one day the same number.
std::vector<Row> numberGroupDays(const Dataset& data, std::span<const ScoredRow> tested) {
    std::vector<std::tuple<std::uint32_t, std::uint64_t, Row>> keys;
    keys.reserve(tested.size());
    for (const ScoredRow& row : tested) {
        keys.emplace_back(data.groups[row.row], std::bit_cast<std::uint64_t>(dayOf(data, row.row)),
                          row.row);
    }
    std::ranges::sort(keys);
    std::vector<Row> numbers(data.labels.size());
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const auto [group, day, row] = keys[index];
        const auto [lastGroup, lastDay, lastRow] = keys[index == 0 ? 0 : index - 1];
        numbers[row] = index > 0 && group == lastGroup && day == lastDay ? numbers[lastRow] : row;
    }
    return numbers;
}

/// A group's day weighs as a negative until a positive of it is alerted.
std::vector<double> countGroupAlerts(const Dataset& data, std::span<const Row> groupDays,
                                     std::span<const ScoredRow> ranked, double negativeWeight) {
    std::vector<bool> alerted(groupDays.size());
    std::vector<bool> caught(groupDays.size());
    std::vector<double> counts;
    double all = 0;
    double withPositive = 0;
    for (std::size_t index = 0; index < ranked.size(); ++index) {
        const Row row = ranked[index].row;
        const Row groupDay = groupDays[row];
        all += alerted[groupDay] ? 0 : 1;
        alerted[groupDay] = true;
        if (data.labels[row] != 0 && !caught[groupDay]) {
            caught[groupDay] = true;
            ++withPositive;
        }
        if (index + 1 == ranked.size() || ranked[index + 1].score != ranked[index].score) {
            counts.push_back(withPositive + negativeWeight * (all - withPositive));
        }
    }
    return counts;
}

class Tuner {
public:
    Tuner(const Dataset& data, const TestedRows& tested, const Aim& aim, double negativeWeight)
        : data_(data), tested_(tested), aim_(aim), negativeWeight_(negativeWeight) {
        if (aim.goal.kind == GoalKind::GroupsPerDay) {
            std::vector<ScoredRow> rows = tested.ranked;
            for (const TestedRows::Fold& fold : tested.folds) {
                rows.insert(rows.end(), fold.inner.begin(), fold.inner.end());
            }
            groupDays_ = numberGroupDays(data, rows);
        }
    }

    [[nodiscard]] std::vector<double> budgetUse(std::span<const ScoredRow> ranked) const {
        return aim_.goal.kind == GoalKind::GroupsPerDay
                   ? countGroupAlerts(data_, groupDays_, ranked, negativeWeight_)
                   : std::vector<double>();
    }

    [[nodiscard]] Choice chooseOn(const ThresholdCurve& curve, std::size_t rows,
                                  std::span<const double> use) const {
        const double days = aim_.goal.isDaily() ? tested_.days.value_or(1) : 1;
        return choose(curve, aim_.goal,
                      {.reviewCost = aim_.reviewCost.value_or(0),
                       .budgetScale = days * rows / tested_.ranked.size(),
                       .budgetUse = use});
    }

    [[nodiscard]] std::optional<Checked> check(const std::stop_token& stop) const {
        if (tested_.folds.empty()) {
            return std::nullopt;
        }
        Checked checked{.counts = {.negativeWeight = negativeWeight_}};
        std::vector<double> thresholds;
        for (std::uint32_t fold = 0; fold < tested_.folds.size(); ++fold) {
            throwIfStopped(stop);
            const std::vector<ScoredRow> rows = choosersFor(fold);
            if (rows.empty()) {
                return std::nullopt;
            }
            const ThresholdCurve curve(rows, data_.labels, data_.amounts);
            const Choice choice =
                chooseOn(curve.withNegativeWeight(negativeWeight_), rows.size(), budgetUse(rows));
            thresholds.push_back(choice.point.threshold);
            checked.unmetFolds += choice.met ? 0 : 1;
        }
        for (const ScoredRow& row : tested_.ranked) {
            checked.counts.add(data_.labels[row.row] != 0, isAlert(row.score, thresholds[row.fold]),
                               data_.amounts.empty() ? 0 : data_.amounts[row.row]);
        }
        return checked;
    }

private:
    [[nodiscard]] std::vector<ScoredRow> choosersFor(std::uint32_t fold) const {
        const auto& [window, inner] = tested_.folds[fold];
        if (!inner.empty()) {
            return inner;
        }
        std::vector<ScoredRow> rows;
        rows.reserve(tested_.ranked.size());
        for (const ScoredRow& row : tested_.ranked) {
            if (window ? row.fold < fold && labelledInTimeFor(*window, data_.times[row.row])
                       : row.fold != fold) {
                rows.push_back(row);
            }
        }
        return rows;
    }

    const Dataset& data_;
    const TestedRows& tested_;
    const Aim& aim_;
    double negativeWeight_;
    std::vector<Row> groupDays_;
};

} // namespace

std::optional<double> Tuning::groupsPerDay(double threshold) const {
    if (groupAlerts.empty()) {
        return std::nullopt;
    }
    const std::size_t alerted = curve.pointsAlerted(threshold);
    return alerted == 0 ? 0 : groupAlerts[alerted - 1] / tested->days.value_or(1);
}

bool Tuning::holds(const Goal& goal) const {
    if (!checked) {
        return true;
    }
    const std::optional<Interval> reach =
        goal.kind == GoalKind::Precision ? checked->counts.precisionInterval()
        : goal.kind == GoalKind::Recall  ? checked->counts.recallInterval()
                                         : std::nullopt;
    return 2 * checked->unmetFolds < tested->folds.size() && (!reach || reach->high >= goal.value);
}

Tuning tune(const Dataset& data, std::shared_ptr<const TestedRows> tested, const Aim& aim,
            const std::stop_token& stop) {
    Tuning tuning{.tested = std::move(tested)};
    const TestedRows& rows = *tuning.tested;
    tuning.curve = rows.curve.withTrueShare(aim.trueShare);
    tuning.corners = tuning.curve.corners();
    const Tuner tuner(data, rows, aim, tuning.curve.negativeWeight());
    tuning.groupAlerts = tuner.budgetUse(rows.ranked);
    tuning.choice = tuner.chooseOn(tuning.curve, rows.ranked.size(), tuning.groupAlerts);
    tuning.checked = tuner.check(stop);
    return tuning;
}

} // namespace fraudlens
