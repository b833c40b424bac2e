// The table of goals.

#include "core/base/format.h"
#include "core/thresholds/goal.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace fraudlens {
namespace {

/// Weights and scaled budgets are rounded, so that a figure exactly on its bound may miss it.
constexpr double roundingSlack = 1e-12;

/// The first point with the greatest `worth`, which gives nothing for one that is ruled out.
template <class Worth>
std::optional<OperatingPoint> bestPoint(const ThresholdCurve& curve, const Worth& worth) {
    std::optional<OperatingPoint> best;
    double most = 0;
    for (std::size_t index = 0; index < curve.size(); ++index) {
        const OperatingPoint point = curve.point(index);
        const std::optional<double> value = worth(point.counts);
        if (value && (!best || *value > most + std::abs(most) * roundingSlack)) {
            best = point;
            most = *value;
        }
    }
    return best;
}

ThresholdChoice atPrecision(const ThresholdCurve& curve, double least, const GoalTerms&) {
    const auto met = bestPoint(curve, [&](const Confusion& counts) {
        return *counts.precision() >= least * (1 - roundingSlack) ? std::optional(counts.tp)
                                                                  : std::nullopt;
    });
    if (met) {
        return {*met};
    }
    return {*bestPoint(curve, [](const Confusion& counts) { return counts.precision(); }), false};
}

ThresholdChoice atRecall(const ThresholdCurve& curve, double least, const GoalTerms&) {
    for (std::size_t index = 0; index < curve.size(); ++index) {
        if (curve.point(index).counts.recall() >= least) {
            return {curve.point(index)};
        }
    }
    return {curve.point(curve.size() - 1), false};
}

ThresholdChoice withinBudget(const ThresholdCurve& curve, double value, const GoalTerms& terms) {
    const double budget = value * terms.budgetScale;
    const std::span<const double> use = terms.budgetUse;
    std::size_t affordable = 0;
    for (std::size_t index = 0; index < (use.empty() ? curve.size() : use.size()); ++index) {
        const double used = use.empty() ? curve.point(index).counts.alerts() : use[index];
        if (used <= budget * (1 + roundingSlack)) {
            affordable = index + 1;
        }
    }
    return affordable == 0 ? ThresholdChoice{curve.point(0), false}
                           : ThresholdChoice{curve.point(affordable - 1)};
}

ThresholdChoice atBestF1(const ThresholdCurve& curve, double, const GoalTerms&) {
    return {*bestPoint(curve, [](const Confusion& counts) { return counts.f1(); })};
}

ThresholdChoice atGreatestSavings(const ThresholdCurve& curve, double, const GoalTerms& terms) {
    const auto best = bestPoint(curve, [&](const Confusion& counts) {
        const double saved = counts.savings(terms.reviewCost);
        return saved > 0 ? std::optional(saved) : std::nullopt;
    });
    return {best.value_or(curve.at(noAlertsThreshold))};
}

std::string asShare(double value) {
    return formatPercent(value);
}

std::string asCount(double value) {
    return formatCount(value);
}

std::string precisionAtRecall(const Confusion& counts, double) {
    return fmt::format("{} precision at {} recall", formatPercent(counts.precision()),
                       formatPercent(counts.recall()));
}

std::string atMostAlerts(double value) {
    return fmt::format("at most {} alert{}", formatNumber(value, 3), value == 1 ? "" : "s");
}

constexpr Merit f1Merit{.name = "F1",
                        .of = [](const Confusion& counts, double) { return counts.f1(); },
                        .format = [](double f1) { return fmt::format("{:.3f}", f1); },
                        .describe = [](const Confusion& counts,
                                       double) { return fmt::format("F1 {:.3f}", counts.f1()); }};

constexpr Merit recallMerit{.name = "Recall",
                            .of = [](const Confusion& counts, double) { return counts.recall(); },
                            .format = asShare,
                            .describe = precisionAtRecall};

constexpr Merit precisionMerit{
    .name = "Precision",
    .of = [](const Confusion& counts, double) { return counts.precision().value_or(0); },
    .format = asShare,
    .describe = precisionAtRecall};

constexpr Merit caughtMerit{.name = "Caught",
                            .of = [](const Confusion& counts, double) { return counts.tp; },
                            .format = asCount,
                            .describe =
                                [](const Confusion& counts, double) {
                                    return fmt::format(
                                        "{} caught in {}", formatCount(counts.tp),
                                        formatCount(counts.alerts(), "alert", "alerts"));
                                }};

constexpr Merit savingsMerit{
    .name = "Savings",
    .of = [](const Confusion& counts, double reviewCost) { return counts.savings(reviewCost); },
    .format = asCount,
    .describe =
        [](const Confusion& counts, double reviewCost) {
            return "savings of " + formatAmount(counts.savings(reviewCost));
        }};

constexpr std::array allGoals{
    GoalSpec{.id = "max-f1",
             .label = [](const Wording&) { return std::string("Best F1"); },
             .phrase = [](double, const Wording&) { return std::string("the best F1"); },
             .choose = atBestF1,
             .merit = f1Merit},
    GoalSpec{.id = "precision",
             .placeholder = "P",
             .number = GoalNumber::Share,
             .usualValue = 0.9,
             .label = [](const Wording&) { return std::string("Precision of at least"); },
             .phrase =
                 [](double value, const Wording&) {
                     return fmt::format("at least {}% precision", formatNumber(100 * value));
                 },
             .choose = atPrecision,
             .merit = recallMerit,
             .floorUnder = &Estimate::precision,
             .nearness =
                 [](const Confusion& counts) {
                     return formatPercent(counts.precision()) + " precision";
                 }},
    GoalSpec{
        .id = "recall",
        .placeholder = "R",
        .number = GoalNumber::Share,
        .usualValue = 0.8,
        .label = [](const Wording&) { return std::string("Recall of at least"); },
        .phrase =
            [](double value, const Wording&) {
                return fmt::format("at least {}% recall", formatNumber(100 * value));
            },
        .choose = atRecall,
        .merit = precisionMerit,
        .floorUnder = &Estimate::recall,
        .nearness =
            [](const Confusion& counts) { return formatPercent(counts.recall()) + " recall"; }},
    GoalSpec{.id = "alerts",
             .placeholder = "N",
             .number = GoalNumber::Count,
             .usualValue = 100,
             .label = [](const Wording&) { return std::string("Alerts in all, at most"); },
             .phrase = [](double value, const Wording&) { return atMostAlerts(value); },
             .choose = withinBudget,
             .merit = caughtMerit,
             .budget = BudgetPeriod::AllRows},
    GoalSpec{.id = "alerts-per-day",
             .placeholder = "N",
             .number = GoalNumber::Count,
             .usualValue = 100,
             .label = [](const Wording&) { return std::string("Alerts a day, at most"); },
             .phrase = [](double value, const Wording&) { return atMostAlerts(value) + " a day"; },
             .choose = withinBudget,
             .merit = caughtMerit,
             .budget = BudgetPeriod::Day},
    GoalSpec{.id = "groups-per-day",
             .placeholder = "N",
             .number = GoalNumber::Count,
             .usualValue = 100,
             .label = [](const Wording& words) { return words.groups + " a day, at most"; },
             .phrase =
                 [](double value, const Wording& words) {
                     return fmt::format("at most {} {} a day", formatNumber(value, 3),
                                        words.groups);
                 },
             .choose = withinBudget,
             .merit = caughtMerit,
             .budget = BudgetPeriod::Day,
             .countsGroups = true},
    GoalSpec{.id = "savings",
             .label = [](const Wording&) { return std::string("Greatest savings"); },
             .phrase = [](double, const Wording&) { return std::string("the greatest savings"); },
             .choose = atGreatestSavings,
             .merit = savingsMerit,
             .countsMoney = true}};

} // namespace

std::span<const GoalSpec> goalSpecs() {
    return allGoals;
}

} // namespace fraudlens
