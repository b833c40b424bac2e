#pragma once

#include "core/metrics/threshold_curve.h"

#include <string>

namespace fraudlens {

enum class GoalKind { MaxF1, Precision, Recall, Alerts, AlertsPerDay, GroupsPerDay, Savings };

struct Goal {
    GoalKind kind = GoalKind::MaxF1;
    double value = 0;

    [[nodiscard]] bool hasValue() const {
        return kind != GoalKind::MaxF1 && kind != GoalKind::Savings;
    }
    [[nodiscard]] bool isDaily() const {
        return kind == GoalKind::AlertsPerDay || kind == GoalKind::GroupsPerDay;
    }
    [[nodiscard]] bool isBudget() const { return isDaily() || kind == GoalKind::Alerts; }
    bool operator==(const Goal&) const = default;
};

/// Reads "max-f1", "precision:0.9", "alerts-per-day:100" and so on.
[[nodiscard]] Goal parseGoal(std::string_view text);
[[nodiscard]] std::string goalText(const Goal& goal);

/// What a goal needs besides the curve.
struct GoalTerms {
    double reviewCost = 0;
    /// Turns a budget's number into a total for the curve's rows.
    double budgetScale = 1;
    /// What each point uses of the budget, when that is not its number of alerts. Points past its
    /// end are out of reach.
    std::span<const double> budgetUse;
};

struct Choice {
    OperatingPoint point;
    bool met = true; ///< If not, `point` is the nearest that is possible.
};

/// Picks among the observed scores; between equals the higher threshold wins.
[[nodiscard]] Choice choose(const ThresholdCurve& curve, const Goal& goal,
                            const GoalTerms& terms = {});

/// How well some counts serve a goal, for ranking models: more is better.
[[nodiscard]] double merit(const Confusion& counts, const Goal& goal, double reviewCost);

} // namespace fraudlens
