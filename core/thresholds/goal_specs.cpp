// The table of goals.

#include "core/base/format.h"
#include "core/thresholds/goal.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <ranges>

namespace fraudlens {
namespace {

/// Weights and scaled budgets are rounded, so that a figure exactly on its bound may miss it.
constexpr double roundingSlack = 1e-12;

/// The first point with the greatest `worth`, which gives nothing for one that is ruled out.
template <class Worth>
std::optional<OperatingPoint> bestPoint(const Candidates& candidates, const Worth& worth) {
    std::optional<OperatingPoint> best;
    double most = 0;
    for (std::size_t index = 0; index < candidates.size; ++index) {
        const OperatingPoint point = candidates.at(index);
        const std::optional<double> value = worth(point.counts);
        if (value && (!best || *value > most + std::abs(most) * roundingSlack)) {
            best = point;
            most = *value;
        }
    }
    return best;
}

ThresholdChoice atPrecision(const Candidates& candidates, double least, const GoalTerms&) {
    const auto met = bestPoint(candidates, [&](const Confusion& counts) {
        return *counts.precision() >= least * (1 - roundingSlack) ? std::optional(counts.tp)
                                                                  : std::nullopt;
    });
    if (met) {
        return {*met};
    }
    return {*bestPoint(candidates, [](const Confusion& counts) { return counts.precision(); }),
            false};
}

ThresholdChoice atRecall(const Candidates& candidates, double least, const GoalTerms&) {
    for (std::size_t index = 0; index < candidates.size; ++index) {
        if (candidates.at(index).counts.recall() >= least) {
            return {candidates.at(index)};
        }
    }
    return {candidates.at(candidates.size - 1), false};
}

ThresholdChoice withinBudget(const Candidates& candidates, double value, const GoalTerms& terms) {
    const double budget = value * terms.budgetScale;
    const std::span<const double> use = terms.budgetUse;
    std::size_t affordable = 0;
    for (std::size_t index = 0; index < (use.empty() ? candidates.size : use.size()); ++index) {
        const double used = use.empty() ? candidates.at(index).counts.reviews() : use[index];
        if (used <= budget * (1 + roundingSlack)) {
            affordable = index + 1;
        }
    }
    return affordable == 0 ? ThresholdChoice{candidates.at(0), false}
                           : ThresholdChoice{candidates.at(affordable - 1)};
}

ThresholdChoice atBestF1(const Candidates& candidates, double, const GoalTerms&) {
    return {*bestPoint(candidates, [](const Confusion& counts) { return counts.f1(); })};
}

ThresholdChoice atGreatestSavings(const Candidates& candidates, double, const GoalTerms& terms) {
    const double without = candidates.none.counts.savings(terms.costs);
    const auto best = bestPoint(candidates, [&](const Confusion& counts) {
        const double saved = counts.savings(terms.costs);
        return saved > without ? std::optional(saved) : std::nullopt;
    });
    return {best.value_or(candidates.none)};
}

/// How many candidates pass, where those that do come first.
template <class Passes>
std::size_t leadingCandidates(const Candidates& candidates, const Passes& passes) {
    const auto places = std::views::iota(std::size_t{0}, candidates.size);
    return static_cast<std::size_t>(
        std::ranges::partition_point(
            places, [&](std::size_t index) { return passes(candidates.at(index)); }) -
        places.begin());
}

ThresholdChoice atFalseAlertRate(const Candidates& candidates, double most, const GoalTerms&) {
    const std::size_t within = leadingCandidates(candidates, [&](const OperatingPoint& point) {
        return point.counts.falseAlertRate() <= most * (1 + roundingSlack);
    });
    return {candidates.at(std::max<std::size_t>(within, 1) - 1), within > 0};
}

ThresholdChoice atScore(const Candidates& candidates, double threshold, const GoalTerms&) {
    const std::size_t alerted = leadingCandidates(candidates, [&](const OperatingPoint& point) {
        return isAlert(point.threshold, threshold);
    });
    return {{threshold, alerted == 0 ? candidates.none.counts : candidates.at(alerted - 1).counts}};
}

/// A rate is a budget, so it has the same tolerance; with few false alerts, also that of chance.
bool holdsFalseAlertRate(const Estimate& checked, double most) {
    const Confusion& counts = checked.counts;
    const double rate = counts.falseAlertRate();
    return rate <= most * (1 + budgetTolerance) ||
           wilsonInterval(rate, counts.negatives() / counts.negativeWeight).low <= most;
}

std::string asShare(double value) {
    return formatPercent(value);
}

std::string asCount(double value) {
    return formatCount(value);
}

std::string atMostAlerts(double value) {
    return fmt::format("at most {} alert{}", formatNumber(value, 3), value == 1 ? "" : "s");
}

constexpr Merit f1Merit{.name = "F1",
                        .of = [](const Confusion& counts, const Costs&) { return counts.f1(); },
                        .format = [](double f1) { return fmt::format("{:.3f}", f1); }};
constexpr Merit recallMerit{
    .name = "Recall",
    .of = [](const Confusion& counts, const Costs&) { return counts.recall(); },
    .format = asShare};
constexpr Merit precisionMerit{
    .name = "Precision",
    .of = [](const Confusion& counts, const Costs&) { return counts.precision().value_or(0); },
    .format = asShare};
constexpr Merit budgetMerit{.name = "Recall in budget", .of = recallMerit.of, .format = asShare};
constexpr Merit savingsMerit{
    .name = "Savings",
    .of = [](const Confusion& counts, const Costs& costs) { return counts.savings(costs); },
    .format = asCount};

constexpr std::array allGoals{
    GoalSpec{.id = "max-f1",
             .label = [](const Wording&) { return std::string("Best F1"); },
             .phrase = [](double, const Wording&) { return std::string("the best F1"); },
             .choose = atBestF1,
             .merit = f1Merit},
    GoalSpec{
        .id = "precision",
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
        .holds = [](const Estimate& checked,
                    double least) { return checked.precision && checked.precision->high >= least; },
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
        .holds = [](const Estimate& checked,
                    double least) { return checked.recall && checked.recall->high >= least; },
        .nearness =
            [](const Confusion& counts) { return formatPercent(counts.recall()) + " recall"; }},
    GoalSpec{.id = "alerts",
             .placeholder = "N",
             .number = GoalNumber::Count,
             .usualValue = 100,
             .label = [](const Wording&) { return std::string("Alerts in all, at most"); },
             .phrase = [](double value, const Wording&) { return atMostAlerts(value); },
             .choose = withinBudget,
             .merit = budgetMerit,
             .budget = BudgetPeriod::AllRows},
    GoalSpec{.id = "alerts-per-day",
             .placeholder = "N",
             .number = GoalNumber::Count,
             .usualValue = 100,
             .label = [](const Wording&) { return std::string("Alerts a day, at most"); },
             .phrase = [](double value, const Wording&) { return atMostAlerts(value) + " a day"; },
             .choose = withinBudget,
             .merit = budgetMerit,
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
             .merit = budgetMerit,
             .budget = BudgetPeriod::Day,
             .countsGroups = true},
    GoalSpec{.id = "fpr",
             .placeholder = "F",
             .number = GoalNumber::Share,
             .usualValue = 0.001,
             .label = [](const Wording&) { return std::string("False alert rate, at most"); },
             .phrase =
                 [](double value, const Wording&) {
                     return fmt::format("a false alert rate of at most {}%",
                                        formatNumber(100 * value));
                 },
             .choose = atFalseAlertRate,
             .merit = recallMerit,
             .holds = holdsFalseAlertRate,
             .nearness =
                 [](const Confusion& counts) {
                     return "a false alert rate of " + formatPercent(counts.falseAlertRate());
                 }},
    GoalSpec{.id = "savings",
             .label = [](const Wording&) { return std::string("Greatest savings"); },
             .phrase = [](double, const Wording&) { return std::string("the greatest savings"); },
             .choose = atGreatestSavings,
             .merit = savingsMerit,
             .countsMoney = true},
    GoalSpec{.id = "score",
             .placeholder = "T",
             .number = GoalNumber::Score,
             .usualValue = 0.9,
             .label = [](const Wording&) { return std::string("Score of at least"); },
             .phrase = [](double value,
                          const Wording&) { return "a score of at least " + formatExact(value); },
             .choose = atScore,
             .merit = f1Merit}};

} // namespace

std::span<const GoalSpec> goalSpecs() {
    return allGoals;
}

} // namespace fraudlens
