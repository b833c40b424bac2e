#include "core/thresholds/goal_words.h"

#include "core/base/format.h"

#include <fmt/format.h>

namespace fraudlens {

std::string goalPhrase(const Goal& goal, const Wording& words) {
    return goal.spec->phrase(goal.value, words);
}

std::string unmetSentence(const Tuning& tuning, const Wording& words, const Aim& aim) {
    const auto& [threshold, counts] = tuning.choice.point;
    std::string nearest = formatCount(counts.alerts(), "alert", "alerts");
    if (aim.goal.spec->nearness != nullptr) {
        nearest = aim.goal.spec->nearness(counts);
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
