#include "core/workflow/setup.h"

#include "core/fitting/catalogue.h"
#include "core/table/presets.h"

#include <algorithm>
#include <fmt/format.h>

namespace fraudlens {
namespace {

constexpr std::string_view rulesAloneName = "Rules alone";

} // namespace

void DataChoices::relocate(const std::filesystem::path& from, const std::filesystem::path& to) {
    const auto move = [&](std::filesystem::path& file) { file = file == from ? to : file; };
    move(path);
    std::ranges::for_each(models, move);
    std::ranges::for_each(joins, move, &SecondFile::path);
    std::ranges::for_each(lists, move, &SecondFile::path);
}

std::vector<Entry> tickedEntries(std::span<const ListedEntry> entries) {
    std::vector<Entry> chosen;
    for (const ListedEntry& listed : entries) {
        if (listed.ticked) {
            chosen.push_back(listed.entry);
        }
    }
    return chosen;
}

std::string unusedName(const Setup& setup, std::string_view stem) {
    for (std::size_t number = 1;; ++number) {
        std::string name = fmt::format("{} {}", stem, number);
        if (std::ranges::count(setup.aim.rules, name, &PolicyRule::name) == 0 &&
            std::ranges::none_of(setup.entries, [&](const ListedEntry& listed) {
                return listed.entry.name == name;
            })) {
            return name;
        }
    }
}

std::optional<Entry> rulesAloneEntry(std::span<const PolicyRule> rules) {
    const std::string condition = alertCondition(rules);
    if (condition.empty()) {
        return std::nullopt;
    }
    Entry entry = ruleEntry(condition);
    entry.name = rulesAloneName;
    return entry;
}

bool isRulesAlone(const Entry& entry) {
    return entry.isRule() && entry.name == rulesAloneName;
}

std::vector<ListedEntry> catalogueWith(std::span<const Entry> ticked) {
    std::vector<ListedEntry> listed;
    for (const RecipeSpec& spec : catalogue()) {
        listed.push_back({parseEntry(spec.id)});
    }
    for (const Entry& entry : ticked) {
        const auto same = std::ranges::find_if(
            listed, [&](const ListedEntry& line) { return line.entry.id == entry.id; });
        (same != listed.end() ? *same : listed.emplace_back()) = {entry, true};
    }
    return listed;
}

std::vector<ListedEntry> inCatalogueOrder(std::vector<ListedEntry> stored) {
    std::vector<ListedEntry> listed = catalogueWith({});
    for (ListedEntry& line : listed) {
        const auto own = std::ranges::find(stored, line.entry.model,
                                           [](const ListedEntry& one) { return one.entry.model; });
        if (own != stored.end()) {
            line = *own;
            stored.erase(own);
        }
    }
    listed.insert(listed.end(), stored.begin(), stored.end());
    return listed;
}

std::vector<Entry> usualEntries(const Table& table, Balance balance) {
    const Preset* preset = presetOf(table);
    const std::vector<std::string> ids =
        preset != nullptr ? preset->models
                          : std::vector<std::string>{"logistic", "boosting", "auto"};
    std::vector<Entry> entries;
    entries.reserve(ids.size());
    for (const std::string& id : ids) {
        entries.push_back(
            parseEntry(id, canBalance(modelSpec(id), balance) ? balance : Balance::None));
    }
    return entries;
}

} // namespace fraudlens
