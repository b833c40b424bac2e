#include "core/thresholds/goal_words.h"

#include "core/base/format.h"

#include <fmt/format.h>

namespace fraudlens {

std::string goalPhrase(const Goal& goal, const Wording& words) {
    return goal.spec->phrase(goal.value, words);
}

std::string aimPhrase(const Aim& aim, const Wording& words) {
    return goalPhrase(aim.goal, words) +
           (aim.blockGoal ? ", with " + goalPhrase(*aim.blockGoal, words) + " for the blocks" : "");
}

std::string unmetSentence(const Tuning& tuning, const Wording& words, const Aim& aim) {
    const bool ofBlocks = aim.blockGoal && !tuning.block.met;
    const Goal& goal = ofBlocks ? *aim.blockGoal : aim.goal;
    const auto& [threshold, counts] = (ofBlocks ? tuning.block : tuning.choice).point;
    std::string nearest = formatCount(counts.reviews(), "alert", "alerts");
    if (goal.spec->nearness != nullptr) {
        nearest = goal.spec->nearness(counts);
    } else if (goal.spec->countsMoney) {
        nearest = "savings of " + formatAmount(counts.savings(aim.costs()));
    } else if (goal.isDaily()) {
        nearest = fmt::format("{} {} a day",
                              formatNumber((ofBlocks ? counts.alerts() : tuning.budgetUsed) /
                                               tuning.tested->days.value_or(1),
                                           3),
                              goal.spec->countsGroups ? words.groups : "alerts");
    }
    if (tuning.tested->ownPolicy) {
        return fmt::format("{} not give {}, but {}.",
                           ofBlocks ? "The block rules do" : "This rule does",
                           goalPhrase(goal, words), nearest);
    }
    const Confusion byRules = tuning.withRules.blockCandidates().none.counts;
    return fmt::format("No {}threshold gives {}. The nearest is {}, {}.{}",
                       ofBlocks ? "block " : "", goalPhrase(goal, words), nearest,
                       threshold == noAlertsThreshold ? "from the rules and blocks alone"
                                                      : "at about " + formatNumber(threshold, 4),
                       ofBlocks && byRules.fp > 0
                           ? " The block rules alone make " +
                                 formatCount(byRules.fp, "wrong block.", "wrong blocks.")
                           : "");
}

} // namespace fraudlens
