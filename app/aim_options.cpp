#include "app/aim_options.h"

#include "app/table_options.h"
#include "core/base/error.h"
#include "core/features/feature_terms.h"

#include <fmt/format.h>

namespace fraudlens {

void AimOptions::addTo(Command& command) {
    command.startGroup("Policy");
    command.add({"--at", "T", "Alert at this score or more", into(at_, numberOption)});
    command.add({"--goal", "GOAL", goalSpellings() + "; the first by default",
                 [this](const std::string& text) {
                     aim_.goal = parseGoal(text);
                     goalStated_ = true;
                 }});
    command.add({"--block-at", "T", "Block at this score or more", into(blockAt_, numberOption)});
    command.add({"--block-goal", "GOAL", "The goal for the blocks, such as precision:0.99",
                 into(aim_.blockGoal, parseGoal)});
    addRuleOptions(command);
    command.add({"--review-cost", "X", "What reviewing one alert costs",
                 into(aim_.reviewCost, numberOption)});
    command.add({"--block-cost", "X", "What blocking one good payment costs",
                 into(aim_.blockCost, numberOption)});
    command.add({"--true-share", "SHARE", "The real share of positives, if the file is a sample",
                 into(aim_.trueShare, numberOption)});
}

void AimOptions::addRuleOptions(Command& command) {
    for (const auto& [decision, help] :
         {std::pair(Decision::Allow, "Allow these rows, whatever else applies"),
          {Decision::Block, "Block these rows, as in \"card in file('stolen.csv')\""},
          {Decision::Review, "Review these rows, unless they are blocked"}}) {
        command.add({.name = fmt::format("--{}-if", nameOf(decision)),
                     .valueName = "EXPR",
                     .help = help,
                     .read = [this, action = decision](
                                 const std::string& text) { aim_.rules.push_back({action, text}); },
                     .repeatable = true,
                     .inOrder = true});
    }
    command.add(
        {.name = "--named",
         .valueName = "NAME",
         .help = "What to call the rule before it",
         .read =
             [this](const std::string& name) {
                 if (aim_.rules.empty()) {
                     throw InputError(
                         "Put it after the --allow-if, --block-if or --review-if that it names.");
                 }
                 aim_.rules.back().name = name;
             },
         .repeatable = true,
         .inOrder = true});
}

std::optional<Policy> AimOptions::stated() const {
    if (!at_ || (aim_.blockGoal && !blockAt_)) {
        return std::nullopt;
    }
    return Policy{*at_, blockAt_.value_or(noAlertsThreshold)};
}

Aim AimOptions::aim() const {
    Aim aim = aim_;
    if (!stated() && at_) {
        aim.goal = fixedThreshold(*at_);
    }
    if (!stated() && blockAt_) {
        aim.blockGoal = fixedThreshold(*blockAt_);
    }
    return aim;
}

void AimOptions::check(const Dataset& data, bool goalOnlyRanks) const {
    if (at_ && goalStated_ && !goalOnlyRanks) {
        throw InputError("Give --at or --goal, not both.");
    }
    if (blockAt_ && aim_.blockGoal && !goalOnlyRanks) {
        throw InputError("Give --block-at or --block-goal, not both.");
    }
    if (at_ && blockAt_ && *blockAt_ < *at_) {
        throw InputError("--block-at is below --at. A block takes the higher score.");
    }
    for (const PolicyRule& rule : aim_.rules) {
        checkRuleOption(fmt::format("--{}-if", nameOf(rule.action)), data, rule.condition);
    }
    checkAim(data, aim());
}

void checkRuleOption(std::string_view option, const Dataset& data, const std::string& rule) {
    try {
        warnOfUnheldValues(option, data, parseCondition(ruleScopeOf(data), rule));
    } catch (const FilterError& error) {
        throw InputError(fmt::format("{}: {}\n  {}\n  {}{}", option, error.what(), rule,
                                     std::string(error.start, ' '),
                                     std::string(std::max<std::size_t>(error.length, 1), '^')));
    }
}

} // namespace fraudlens
