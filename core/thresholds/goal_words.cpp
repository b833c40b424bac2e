#include "core/thresholds/goal_words.h"

#include "core/base/format.h"

#include <fmt/format.h>

namespace fraudlens {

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

} // namespace fraudlens
