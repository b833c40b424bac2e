#pragma once

#include "core/features/wording.h"
#include "core/metrics/policy_curve.h"
#include "core/thresholds/ranges.h"

#include <string>

namespace fraudlens {

/// What a goal needs besides the curve.
struct GoalTerms {
    Costs costs;
    /// Turns a budget's number into a total for the curve's rows.
    double budgetScale = 1;
    /// What each point uses of the budget, when that is not its number of reviews. Points past its
    /// end are out of reach.
    std::span<const double> budgetUse;
};

struct ThresholdChoice {
    OperatingPoint point;
    bool met = true; ///< If not, `point` is the nearest that is possible.
};

/// The figure by which a goal ranks the models: more is better.
struct Merit {
    std::string_view name;
    double (*of)(const Confusion& counts, const Costs& costs);
    std::string (*format)(double merit);
};

enum class GoalNumber { None, Share, Count, Score };
enum class BudgetPeriod { None, AllRows, Day };

/// One way of choosing an operating point. A new goal is one more of these in `goalSpecs`.
struct GoalSpec {
    std::string_view id;
    std::string_view placeholder; ///< For its number, in help: the P of "precision:P".
    GoalNumber number = GoalNumber::None;
    double usualValue = 0;

    /// "Precision of at least", for a list; and "at least 90% precision", for a sentence.
    std::string (*label)(const Wording& words) = nullptr;
    std::string (*phrase)(double value, const Wording& words) = nullptr;

    /// Among one or more.
    ThresholdChoice (*choose)(const Candidates& candidates, double value,
                              const GoalTerms& terms) = nullptr;
    Merit merit;

    /// For a bound on a share: whether checked figures hold it, and how near some counts come.
    bool (*holds)(const Estimate& checked, double value) = nullptr;
    std::string (*nearness)(const Confusion& counts) = nullptr;

    BudgetPeriod budget = BudgetPeriod::None;
    bool countsGroups = false; ///< Its budget is of (day, group) pairs, not of alerts.
    bool countsMoney = false;
};

/// In the order of the window's list. The first is the default.
[[nodiscard]] std::span<const GoalSpec> goalSpecs();

struct Goal {
    const GoalSpec* spec = &goalSpecs().front();
    double value = 0;

    [[nodiscard]] bool hasValue() const { return spec->number != GoalNumber::None; }
    [[nodiscard]] bool isShare() const { return spec->number == GoalNumber::Share; }
    /// Whether it names its threshold, which no rows then choose.
    [[nodiscard]] bool isFixed() const { return spec->number == GoalNumber::Score; }
    [[nodiscard]] bool isDaily() const { return spec->budget == BudgetPeriod::Day; }
    [[nodiscard]] bool isBudget() const { return spec->budget != BudgetPeriod::None; }

    bool operator==(const Goal&) const = default;
};

/// How far past a budget or a false alert rate the checked figures may go while it still holds.
inline constexpr double budgetTolerance = 0.1;

/// At most so many reviews in all.
[[nodiscard]] Goal alertBudget(double alerts);
[[nodiscard]] Goal precisionFloor(double precision);
[[nodiscard]] Goal fixedThreshold(double threshold);

/// Reads "max-f1", "precision:0.9", "alerts-per-day:100" and so on.
[[nodiscard]] Goal parseGoal(std::string_view text);
[[nodiscard]] std::string goalText(const Goal& goal);

/// "max-f1, precision:P … or savings".
[[nodiscard]] std::string goalSpellings();

/// Picks among the observed scores; between equals the higher threshold wins.
[[nodiscard]] ThresholdChoice choose(const Candidates& candidates, const Goal& goal,
                                     const GoalTerms& terms = {});

} // namespace fraudlens
