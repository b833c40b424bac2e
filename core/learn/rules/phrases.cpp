#include "core/learn/rules/phrases.h"

#include "core/base/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace fraudlens::rules {
namespace {

std::string sqlQuoted(std::string_view text, char mark) {
    std::string result(1, mark);
    for (const char letter : text) {
        result.append(letter == mark ? 2 : 1, letter);
    }
    return result + mark;
}

std::string sqlName(const FeatureSpec& feature) {
    // What no column of the file holds goes by its name in the output of `features`.
    return sqlQuoted(feature.kind >= FeatureKind::DaysBefore ? feature.name : feature.column, '"');
}

Phrase missingPhrase(const FeatureSpec& feature, bool missing) {
    return {feature.shownColumn() + (missing ? " is missing" : " is not missing"),
            sqlName(feature) + (missing ? " IS NULL" : " IS NOT NULL")};
}

/// No comparison in SQL is true for NULL, so a condition that holds there must say so.
std::string orNull(const std::string& sql, const FeatureSpec& feature, bool holdsIfMissing) {
    return holdsIfMissing ? fmt::format("({} OR {} IS NULL)", sql, sqlName(feature)) : sql;
}

/// The category is one of `levels`, or with `among` false anything else. "" is a missing value.
Phrase levelPhrase(const FeatureSpec& feature, std::vector<std::string> levels, bool among) {
    const bool listsMissing = std::erase(levels, "") > 0;
    if (levels.empty()) {
        return missingPhrase(feature, among);
    }
    std::ranges::sort(levels);
    std::vector<std::string> values;
    values.reserve(levels.size());
    for (const std::string& level : levels) {
        values.push_back(sqlQuoted(level, '\''));
    }
    const std::string sql =
        values.size() == 1
            ? fmt::format("{} {} {}", sqlName(feature), among ? "=" : "<>", values[0])
            : fmt::format("{} {} ({})", sqlName(feature), among ? "IN" : "NOT IN",
                          fmt::join(values, ", "));
    if (listsMissing) {
        levels.emplace_back("missing");
    }
    return {fmt::format("{} is {}{}{}", feature.column, among ? "" : "not ",
                        levels.size() > (among ? 2U : 1U) ? "one of " : "",
                        formatList(levels, "or")),
            orNull(sql, feature, listsMissing == among)};
}

/// Lists the levels on the other side from an unseen one, which no list could name.
Phrase learnedLevelPhrase(const Condition& condition, const Input& input) {
    const bool holdsIfUnseen = condition.holds(input.fill);
    std::vector<std::string> listed;
    for (std::size_t level = 0; level < input.levels.size(); ++level) {
        if (condition.holds(input.levelValues[level]) != holdsIfUnseen) {
            listed.push_back(input.levels[level]);
        }
    }
    return levelPhrase(input.feature, std::move(listed), !holdsIfUnseen);
}

Phrase weekdayPhrase(const Condition& condition, const FeatureSpec& feature) {
    constexpr std::array names{"Monday", "Tuesday",  "Wednesday", "Thursday",
                               "Friday", "Saturday", "Sunday"};
    std::vector<std::string> days;
    std::vector<std::size_t> isoDays;
    for (std::size_t day = 0; day < names.size(); ++day) {
        if (condition.holds(day)) {
            days.emplace_back(names[day]);
            isoDays.push_back(day + 1);
        }
    }
    return {
        fmt::format("{} is on a {}", feature.column, formatList(days, "or")),
        fmt::format("EXTRACT(ISODOW FROM {}) IN ({})", sqlName(feature), fmt::join(isoDays, ", "))};
}

Phrase numberPhrase(const Condition& condition, const FeatureSpec& feature) {
    if (feature.kind == FeatureKind::Weekday) {
        return weekdayPhrase(condition, feature);
    }
    const std::string cut = fmt::format("{}", condition.cut);
    const char* comparison = condition.below ? "<" : ">=";
    if (feature.kind == FeatureKind::Hour) {
        return {fmt::format("{} is {} {:02}:00{}", feature.column,
                            condition.below ? "before" : "at", condition.cut,
                            condition.below ? "" : " or later"),
                fmt::format("EXTRACT(HOUR FROM {}) {} {}", sqlName(feature), comparison, cut)};
    }
    const std::string bound = (condition.below ? "below " : "at least ") + cut;
    return {feature.phrase.empty()
                ? feature.column + " " + bound
                : feature.sayFlag(condition.holds(1)).value_or(feature.say(bound)),
            fmt::format("{} {} {}", sqlName(feature), comparison, cut)};
}

} // namespace

Phrase phraseOf(const Condition& condition, std::span<const Input> inputs) {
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
    Phrase phrase = numberPhrase(condition, input.feature);
    const bool holdsIfMissing = condition.holds(input.fill);
    const bool metMissing = std::ranges::any_of(inputs, [&](const Input& other) {
        return other.kind == InputKind::IsMissing && other.feature == input.feature;
    });
    return {phrase.text + (holdsIfMissing && metMissing ? " (or missing)" : ""),
            orNull(phrase.sql, input.feature, holdsIfMissing)};
}

} // namespace fraudlens::rules
