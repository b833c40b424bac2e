#pragma once

#include "core/thresholds/aim.h"
#include "core/thresholds/ranges.h"

namespace fraudlens {

/// Each fold counted at the threshold that other rows chose for it, summed.
struct Checked : Estimate {
    std::optional<double> days; ///< Of the folds that are counted.
    std::size_t unmetFolds = 0; ///< Counted at the nearest threshold, as none met the goal.
    /// Folds that are not counted, as too few rows came before them to choose.
    std::size_t skippedFolds = 0;
    double budget = 0; ///< For a budget: what those folds might use, and what they did.
    double used = 0;
    /// The ranked figure, of all counted folds and of each. Under a budget it is taken at equal
    /// work: alerts past a fold's budget catch nothing.
    double merit = 0;
    std::vector<double> foldMerits;
    /// Within 10% for a budget, within their range for precision and recall.
    bool holds = true;
};

/// One model's scores under one aim.
struct Tuning {
    std::shared_ptr<const TestedRows> tested;
    ThresholdCurve curve; ///< Reweighted to the true share.
    ThresholdCurve corners;
    /// For a budget in groups: at each point, how many (day, group) pairs hold an alert.
    std::vector<double> groupAlerts;
    ThresholdChoice choice;
    /// Set where the newest window would overspend a daily budget, and so chose the threshold: the
    /// share of its rows that are alerts there.
    std::optional<double> newestAlertRate;
    std::optional<Checked> checked;
    double merit = 0; ///< The checked one where there is one.

    /// Per tested day; nothing unless the budget is in groups.
    [[nodiscard]] std::optional<double> groupsPerDay(double threshold) const;
    /// At a stated threshold, or else at the goal's.
    [[nodiscard]] OperatingPoint pointAt(const std::optional<Policy>& stated) const {
        return stated ? curve.at(stated->threshold) : choice.point;
    }

    /// A rule has its own; for any other it is `stated`, or else the goal's.
    [[nodiscard]] Policy policyAt(const std::optional<Policy>& stated) const {
        return tested->ownPolicy.value_or(Policy{pointAt(stated).threshold});
    }
    /// On all tested rows, at a stated threshold or else at the goal's.
    [[nodiscard]] Estimate estimateAt(const Dataset& data,
                                      const std::optional<Policy>& stated) const;
    /// What to expect of new rows: the checked figures, where the goal chose and there are any.
    [[nodiscard]] Estimate expected(const Dataset& data,
                                    const std::optional<Policy>& stated = {}) const {
        return checked && !stated ? Estimate(*checked) : estimateAt(data, stated);
    }
    /// The one answer to whether the goal is met: a threshold reaches it, and it holds when
    /// checked.
    [[nodiscard]] bool goalMet() const { return choice.met && (!checked || checked->holds); }
};

/// How far past a budget alerts may go while it still holds.
inline constexpr double budgetTolerance = 0.1;

/// `aim` must have passed checkAim.
[[nodiscard]] Tuning tune(const Dataset& data, std::shared_ptr<const TestedRows> tested,
                          const Aim& aim, const std::stop_token& stop = {});

} // namespace fraudlens
