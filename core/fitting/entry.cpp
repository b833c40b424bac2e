#include "core/fitting/entry.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/fitting/given_scores.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace fraudlens {
namespace {

Entry givenEntry(const RecipeSpec& spec, const std::string& subject) {
    return {.id = spec.prefix + subject, .model = spec.id, .subject = subject};
}

double settingValue(const Entry& entry, const SettingSpec& setting, std::string_view text) {
    const std::optional<double> value = parseExact(text);
    if (!value || *value < setting.min || *value > setting.max ||
        (setting.whole && *value != std::floor(*value))) {
        throw InputError(fmt::format("In {}, {} must be a {} from {} to {}, not \"{}\".", entry.id,
                                     setting.name, setting.whole ? "whole number" : "number",
                                     setting.min, setting.max, text));
    }
    return *value;
}

void applySetting(Entry& entry, const RecipeSpec& spec, std::string_view assignment) {
    const std::size_t equals = std::min(assignment.find('='), assignment.size());
    const std::string_view name = assignment.substr(0, equals);
    const std::string_view value = assignment.substr(std::min(equals + 1, assignment.size()));
    const auto setting = std::ranges::find(spec.settings, name, &SettingSpec::name);
    if (setting != spec.settings.end()) {
        entry.settings[setting->name] = settingValue(entry, *setting, value);
    } else if (name == "balance") {
        entry.balance = parseBalance(value);
    } else if (name == "history") {
        if (value != "yes" && value != "no") {
            throw InputError(fmt::format("In {}, history must be yes or no.", entry.id));
        }
        entry.history = value == "yes";
    } else if (name == "by") {
        if (value != "amount" && value != "score") {
            throw InputError(fmt::format("In {}, by must be amount or score.", entry.id));
        }
        entry.byAmount = value == "amount";
    } else if (name == "top") {
        entry.topFeatures = static_cast<std::size_t>(
            settingValue(entry, {.name = "top", .min = 1, .max = 10'000}, value));
    } else {
        std::vector<std::string> known{"balance", "top", "history", "by"};
        for (const SettingSpec& other : spec.settings) {
            known.push_back(other.name);
        }
        throw InputError(
            fmt::format("{} has no setting \"{}\". It has {}.", spec.id, name, formatList(known)));
    }
}

/// The settings that differ from their defaults, each as name, `joint`, value.
std::vector<std::string> changedSettings(const Entry& entry, char joint) {
    std::vector<std::string> changed;
    for (const SettingSpec& setting : entry.spec().settings) {
        const auto stated = entry.settings.find(setting.name);
        if (stated != entry.settings.end() && stated->second != setting.defaultValue) {
            if (setting.name == findSetting && joint != '=') {
                changed.emplace_back(stated->second != 0 ? "found features" : "no found features");
            } else {
                changed.push_back(setting.name + joint + formatExact(stated->second));
            }
        }
    }
    if (entry.topFeatures != 0) {
        changed.push_back(fmt::format("top{}{}", joint, entry.topFeatures));
    }
    if (entry.byAmount) {
        changed.push_back(fmt::format("by{}amount", joint));
    }
    if (!entry.history) {
        changed.emplace_back(joint == '=' ? "history=no" : "no history");
    }
    return changed;
}

} // namespace

const RecipeSpec& Entry::spec() const {
    for (const RecipeSpec* given : {&ruleSpec(), &scoreColumnSpec()}) {
        if (given->id == model) {
            return *given;
        }
    }
    return modelSpec(model);
}

bool Entry::isRule() const {
    return model == ruleSpec().id;
}

Entry ruleEntry(const std::string& text) {
    return givenEntry(ruleSpec(), text);
}

Entry scoreColumnEntry(const std::string& column) {
    return givenEntry(scoreColumnSpec(), column);
}

std::vector<std::string> subjectsOf(std::span<const Entry> entries, const RecipeSpec& spec) {
    std::vector<std::string> subjects;
    for (const Entry& entry : entries) {
        if (entry.model == spec.id) {
            subjects.push_back(entry.subject);
        }
    }
    return subjects;
}

Balance parseBalance(std::string_view text) {
    const auto* const found = std::ranges::find(balanceIds, text);
    if (found == balanceIds.end()) {
        throw InputError(fmt::format("\"{}\" is not a kind of balancing. Choose from {}.", text,
                                     fmt::join(balanceIds, ", ")));
    }
    return static_cast<Balance>(found - balanceIds.begin());
}

Entry parseEntry(std::string_view text, Balance balance) {
    if (const std::string& prefix = scoreColumnSpec().prefix; text.starts_with(prefix)) {
        return scoreColumnEntry(std::string(text.substr(prefix.size())));
    }
    const std::string_view head = text.substr(0, text.find(':'));
    if (head.find_first_of("<>= ") != std::string_view::npos) {
        return ruleEntry(std::string(text));
    }
    const RecipeSpec& spec = modelSpec(head);
    Entry entry{.id = std::string(text), .model = spec.id, .balance = balance};
    for (const auto part : text | std::views::split(':') | std::views::drop(1)) {
        applySetting(entry, spec, std::string_view(part.begin(), part.end()));
    }
    if (balance != Balance::None && text.find(":balance=") == std::string_view::npos) {
        entry.id += fmt::format(":balance={}", balanceIds[static_cast<std::size_t>(balance)]);
    }
    if (!canBalance(spec, entry.balance)) {
        throw InputError(fmt::format(
            "{} cannot use balance={}: {}.", spec.id,
            balanceIds[static_cast<std::size_t>(entry.balance)],
            spec.usesLabels ? "it gives every row the same weight. Try undersample or smote"
                            : "it never sees the labels"));
    }
    if ((entry.topFeatures != 0 || entry.byAmount) && !spec.usesLabels) {
        throw InputError(fmt::format("{} cannot use {}: it never sees the labels.", spec.id,
                                     entry.byAmount ? "by=amount" : "top"));
    }
    return entry;
}

std::string entryText(const Entry& entry) {
    if (!entry.spec().learns) {
        return entry.spec().prefix + entry.subject;
    }
    std::vector<std::string> parts = changedSettings(entry, '=');
    parts.insert(parts.begin(), entry.model);
    if (entry.balance != Balance::None) {
        parts.push_back(
            fmt::format("balance={}", balanceIds[static_cast<std::size_t>(entry.balance)]));
    }
    return fmt::format("{}", fmt::join(parts, ":"));
}

bool findsFeatures(const Entry& entry) {
    const Settings settings = fullSettings(entry);
    const auto stated = settings.find(std::string(findSetting));
    return stated != settings.end() && stated->second != 0;
}

Entry withFinding(Entry entry, bool finds) {
    entry.settings[std::string(findSetting)] = finds ? 1 : 0;
    return parseEntry(entryText(entry));
}

Entry twinOf(Entry entry) {
    entry.history = false;
    entry.id = entryText(entry);
    return entry;
}

std::string entryName(const Entry& entry) {
    std::vector<std::string> parts = changedSettings(entry, ' ');
    if (entry.balance != Balance::None) {
        constexpr std::array<std::string_view, 5> brief{"", "weights", "undersampled", "SMOTE",
                                                        "SMOTE-ENN"};
        parts.emplace_back(brief[static_cast<std::size_t>(entry.balance)]);
    }
    if (entry.chosenOnAllRows) {
        parts.emplace_back("chosen on all rows");
    }
    const std::string name = entry.name.empty() ? entry.spec().name + entry.subject : entry.name;
    return parts.empty() ? name : fmt::format("{} ({})", name, fmt::join(parts, ", "));
}

Settings fullSettings(const Entry& entry) {
    return withDefaults(entry.settings, entry.spec().settings);
}

bool canBalance(const RecipeSpec& spec, Balance balance) {
    return balance == Balance::None ||
           (spec.usesLabels && (balance != Balance::Weights || spec.usesWeights));
}

} // namespace fraudlens
