#include "core/learn/rules/phrases.h"

#include "core/base/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace fraudlens::rules {
namespace {

std::string missingPhrase(const FeatureSpec& feature, bool missing) {
    return feature.shownColumn() + (missing ? " is missing" : " is not missing");
}

/// The category is one of `levels`, or with `among` false anything else. "" is a missing value.
std::string levelPhrase(const FeatureSpec& feature, std::vector<std::string> levels, bool among) {
    const bool listsMissing = std::erase(levels, "") > 0;
    if (levels.empty()) {
        return missingPhrase(feature, among);
    }
    std::ranges::sort(levels);
    if (listsMissing) {
        levels.emplace_back("missing");
    }
    return fmt::format("{} is {}{}{}", feature.column, among ? "" : "not ",
                       levels.size() > (among ? 2U : 1U) ? "one of " : "",
                       formatList(levels, "or"));
}

/// Lists the levels on the other side from an unseen one, which no list could name.
std::string learnedLevelPhrase(const Condition& condition, const Input& input) {
    const bool holdsIfUnseen = condition.holds(input.fill);
    std::vector<std::string> listed;
    for (std::size_t level = 0; level < input.levels.size(); ++level) {
        if (condition.holds(input.levelValues[level]) != holdsIfUnseen) {
            listed.push_back(input.levels[level]);
        }
    }
    return levelPhrase(input.feature, std::move(listed), !holdsIfUnseen);
}

std::string weekdayPhrase(const Condition& condition, const FeatureSpec& feature) {
    constexpr std::array names{"Monday", "Tuesday",  "Wednesday", "Thursday",
                               "Friday", "Saturday", "Sunday"};
    std::vector<std::string> days;
    for (std::size_t day = 0; day < names.size(); ++day) {
        if (condition.holds(day)) {
            days.emplace_back(names[day]);
        }
    }
    return fmt::format("{} is on a {}", feature.column, formatList(days, "or"));
}

std::string numberPhrase(const Condition& condition, const FeatureSpec& feature) {
    if (feature.kind == FeatureKind::Weekday) {
        return weekdayPhrase(condition, feature);
    }
    if (feature.kind == FeatureKind::Hour) {
        return fmt::format("{} is {} {:02}:00{}", feature.column, condition.below ? "before" : "at",
                           condition.cut, condition.below ? "" : " or later");
    }
    const std::string bound = fmt::format("{} {}",
                                          !condition.below     ? "at least"
                                          : feature.hasWords() ? "less than"
                                                               : "below",
                                          condition.cut);
    if (!feature.hasWords()) {
        return feature.column + " " + bound;
    }
    return feature.sayFlag(condition.holds(1)).value_or(feature.say(bound));
}

} // namespace

std::string phraseOf(const Condition& condition, std::span<const Input> inputs) {
    const Input& input = inputs[condition.column];
    switch (input.kind) {
    case InputKind::IsMissing:
        return missingPhrase(input.feature, condition.holds(1));
    case InputKind::IsLevel:
        // It names the level on the other side from an unseen one.
        return input.levels.size() == 2 && condition.holds(input.fill) == condition.holds(1)
                   ? levelPhrase(input.feature, {input.levels[1]}, condition.holds(0))
                   : levelPhrase(input.feature, {input.levels.at(0)}, condition.holds(1));
    case InputKind::LevelValue:
        return learnedLevelPhrase(condition, input);
    case InputKind::Value:
        break;
    }

    const bool holdsIfMissing = condition.holds(input.fill);
    const bool metMissing = std::ranges::any_of(inputs, [&](const Input& other) {
        return other.kind == InputKind::IsMissing && other.feature == input.feature;
    });
    return numberPhrase(condition, input.feature) +
           (holdsIfMissing && metMissing ? " (or missing)" : "");
}

} // namespace fraudlens::rules
