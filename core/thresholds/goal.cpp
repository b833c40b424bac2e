#include "core/thresholds/goal.h"

#include "core/base/error.h"
#include "core/base/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace fraudlens {
namespace {

/// In the order of GoalKind.
constexpr std::array<std::string_view, 7> goalIds{
    "max-f1", "precision", "recall", "alerts", "alerts-per-day", "groups-per-day", "savings"};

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

Choice atPrecision(const ThresholdCurve& curve, double least) {
    const auto met = bestPoint(curve, [&](const Confusion& counts) {
        return *counts.precision() >= least * (1 - roundingSlack) ? std::optional(counts.tp)
                                                                  : std::nullopt;
    });
    if (met) {
        return {*met};
    }
    return {*bestPoint(curve, [](const Confusion& counts) { return counts.precision(); }), false};
}

Choice atRecall(const ThresholdCurve& curve, double least) {
    for (std::size_t index = 0; index < curve.size(); ++index) {
        if (curve.point(index).counts.recall() >= least) {
            return {curve.point(index)};
        }
    }
    return {curve.point(curve.size() - 1), false};
}

Choice withinBudget(const ThresholdCurve& curve, double budget, std::span<const double> use) {
    std::size_t affordable = 0;
    for (std::size_t index = 0; index < (use.empty() ? curve.size() : use.size()); ++index) {
        const double used = use.empty() ? curve.point(index).counts.alerts() : use[index];
        if (used <= budget * (1 + roundingSlack)) {
            affordable = index + 1;
        }
    }
    return affordable == 0 ? Choice{curve.point(0), false} : Choice{curve.point(affordable - 1)};
}

} // namespace

Goal parseGoal(std::string_view text) {
    const std::size_t colon = text.find(':');
    const auto* const id = std::ranges::find(goalIds, text.substr(0, colon));
    Goal goal{.kind = static_cast<GoalKind>(id == goalIds.end() ? 0 : id - goalIds.begin())};
    if (id == goalIds.end() || goal.hasValue() != (colon != std::string_view::npos)) {
        throw InputError(fmt::format("\"{}\" is not a goal. Use max-f1, precision:P, recall:R, "
                                     "alerts:N, alerts-per-day:N, groups-per-day:N or savings.",
                                     text));
    }
    if (goal.hasValue()) {
        const std::optional<double> value = parseExact(text.substr(colon + 1));
        const bool isShare = goal.kind == GoalKind::Precision || goal.kind == GoalKind::Recall;
        if (!value || *value < 0 || (isShare && *value > 1)) {
            throw InputError(fmt::format("The goal {} needs a number {}.", text,
                                         isShare ? "from 0 to 1, such as 0.9" : "of 0 or more"));
        }
        goal.value = *value;
    }
    return goal;
}

std::string goalText(const Goal& goal) {
    const std::string id(goalIds[static_cast<std::size_t>(goal.kind)]);
    return goal.hasValue() ? id + ":" + formatExact(goal.value) : id;
}

Choice choose(const ThresholdCurve& curve, const Goal& goal, const GoalTerms& terms) {
    if (curve.size() == 0) {
        return {.met = false};
    }
    switch (goal.kind) {
    case GoalKind::MaxF1:
        return {*bestPoint(curve, [](const Confusion& counts) { return counts.f1(); })};
    case GoalKind::Precision:
        return atPrecision(curve, goal.value);
    case GoalKind::Recall:
        return atRecall(curve, goal.value);
    case GoalKind::Savings: {
        const auto best = bestPoint(curve, [&](const Confusion& counts) {
            const double saved = counts.savings(terms.reviewCost);
            return saved > 0 ? std::optional(saved) : std::nullopt;
        });
        return {best.value_or(curve.at(noAlertsThreshold))};
    }
    default:
        return withinBudget(curve, goal.value * terms.budgetScale, terms.budgetUse);
    }
}

double merit(const Confusion& counts, const Goal& goal, double reviewCost) {
    switch (goal.kind) {
    case GoalKind::MaxF1:
        return counts.f1();
    case GoalKind::Precision:
        return counts.recall();
    case GoalKind::Recall:
        return counts.precision().value_or(0);
    case GoalKind::Savings:
        return counts.savings(reviewCost);
    default:
        return counts.tp;
    }
}

} // namespace fraudlens
