#include "core/present/sentences.h"

#include "core/base/format.h"

#include <fmt/format.h>

namespace fraudlens {
namespace {

std::string figuresFor(const Confusion& counts, const Dataset& data, const Aim& aim) {
    switch (aim.goal.kind) {
    case GoalKind::MaxF1:
        return fmt::format("F1 {:.3f}", counts.f1());
    case GoalKind::Precision:
    case GoalKind::Recall:
        return fmt::format("{} precision at {} recall", formatPercent(counts.precision()),
                           formatPercent(counts.recall()));
    case GoalKind::Savings:
        return "savings of " + formatAmount(savingsOf(counts, data, aim).value_or(0));
    default:
        return fmt::format("{} caught in {}", formatCount(counts.tp),
                           formatCount(counts.alerts(), "alert", "alerts"));
    }
}

} // namespace

std::string goalPhrase(const Goal& goal, const Wording& words) {
    const std::string number = formatNumber(goal.value, 3);
    switch (goal.kind) {
    case GoalKind::MaxF1:
        return "the best F1";
    case GoalKind::Precision:
        return fmt::format("at least {}% precision", formatNumber(100 * goal.value));
    case GoalKind::Recall:
        return fmt::format("at least {}% recall", formatNumber(100 * goal.value));
    case GoalKind::Alerts:
        return fmt::format("at most {} alert{}", number, goal.value == 1 ? "" : "s");
    case GoalKind::AlertsPerDay:
        return fmt::format("at most {} alert{} a day", number, goal.value == 1 ? "" : "s");
    case GoalKind::GroupsPerDay:
        return fmt::format("at most {} {} a day", number, words.groups);
    case GoalKind::Savings:
        break;
    }
    return "the greatest savings";
}

std::string outcomeSentence(const Confusion& counts, const Wording& words,
                            std::optional<double> days) {
    const std::string all = formatCount(counts.positives(), words.positive, words.positives);
    if (counts.alerts() == 0) {
        return fmt::format("Raises no alerts, so it catches none of {}.", all);
    }
    return fmt::format("Catches {} of {} in {}{}.", formatCount(counts.tp), all,
                       formatCount(counts.alerts(), "alert", "alerts"),
                       days && days != 1
                           ? fmt::format(" ({} a day)", formatNumber(counts.alerts() / *days, 3))
                           : "");
}

std::string checkedSentence(const Tuning& tuning, const Dataset& data, const Aim& aim) {
    if (!tuning.checked) {
        return tuning.tested->folds.empty()
                   ? "Checked figures follow once every fold has run."
                   : "There are too few rows to check this threshold on others than those that "
                     "chose it.";
    }
    const std::string checked = figuresFor(tuning.checked->counts, data, aim);
    const std::string chosen = figuresFor(tuning.choice.point.counts, data, aim);
    std::string sentence =
        checked == chosen
            ? fmt::format("On rows that did not choose the threshold, it gives the same {}.",
                          checked)
            : fmt::format("Expect {}, as checked on rows that did not choose the threshold; those "
                          "that chose it show {}.",
                          checked, chosen);
    if (!tuning.holds(aim.goal)) {
        return "The goal did not hold when checked. " + sentence;
    }
    if (tuning.checked->unmetFolds > 0 && tuning.choice.met) {
        sentence += fmt::format(" The goal was out of reach for {}.",
                                formatCount(tuning.checked->unmetFolds, "fold", "folds"));
    }
    return sentence;
}

std::string unmetSentence(const Tuning& tuning, const Wording& words, const Aim& aim) {
    const auto& [threshold, counts] = tuning.choice.point;
    std::string nearest = formatCount(counts.alerts(), "alert", "alerts");
    if (aim.goal.kind == GoalKind::Precision) {
        nearest = formatPercent(counts.precision()) + " precision";
    } else if (const auto groups = tuning.groupsPerDay(threshold)) {
        nearest = fmt::format("{} {} a day", formatNumber(*groups, 3), words.groups);
    } else if (aim.goal.isDaily()) {
        nearest =
            formatNumber(counts.alerts() / tuning.tested->days.value_or(1), 3) + " alerts a day";
    }
    return fmt::format("No threshold gives {}. The nearest is {}, at {}.",
                       goalPhrase(aim.goal, words), nearest, formatExact(threshold));
}

std::string tiesSentence(std::span<const Placing> placings) {
    std::vector<std::string> tied;
    bool known = false;
    for (const Placing& placing : placings) {
        if (placing.verdict == TieVerdict::Unknown && placing.standing->result.failure.empty()) {
            return {};
        }
        known |=
            placing.verdict == TieVerdict::TiedWithBest || placing.verdict == TieVerdict::Differs;
        if (placing.verdict == TieVerdict::TiedWithBest) {
            tied.push_back(entryName(placing.standing->result.entry));
        }
    }
    if (!known) {
        return {};
    }
    const std::string best = entryName(placings.front().standing->result.entry);
    constexpr std::size_t enoughFolds = 5;
    const std::size_t folds = placings.front().standing->areas.averagePrecision.folds.size();
    if (!tied.empty() && folds < enoughFolds) {
        return fmt::format(
            "{} tests are too few to tell {} from {} by AP, even where it is far lower.", folds,
            formatList(tied, "or"), best);
    }
    return tied.empty()
               ? fmt::format("Every other model's AP differs from that of {} by more than chance.",
                             best)
               : fmt::format("{} cannot be told apart from {} by AP.", formatList(tied), best);
}

std::string methodCaption(const Comparison& comparison) {
    const Dataset& data = *comparison.data;
    std::string caption = fmt::format(
        "{}: {}, {}; {}.", data.table->name, formatCount(data.rows.size(), "row", "rows"),
        formatCount(data.positives, data.wording.positive, data.wording.positives),
        comparison.plan->description);
    if (comparison.aim.trueShare) {
        caption += fmt::format(" Reweighted to {} {}.", formatPercent(comparison.aim.trueShare),
                               data.wording.positives);
    }
    return comparison.complete() ? caption : caption + " Not every fold has run.";
}

std::string curveCaption(const Comparison& comparison) {
    const SplitPlan& plan = *comparison.plan;
    if (plan.reportedCount == 1) {
        return methodCaption(comparison) + " Curves and AP are those of the test rows.";
    }
    return fmt::format("{} Curves pool the test rows{}; AP is the mean (std) of {} {}, drawn faint "
                       "for the marked model.",
                       methodCaption(comparison),
                       plan.firstRepeat().size() < plan.reportedCount ? " of the first repeat" : "",
                       plan.reportedCount, plan.splits.front().window ? "windows" : "folds");
}

} // namespace fraudlens
