#include "core/workflow/setup.h"

#include "core/learn/catalogue.h"

#include <algorithm>

namespace fraudlens {

void DataChoices::relocate(const std::filesystem::path& from, const std::filesystem::path& to) {
    const auto move = [&](std::filesystem::path& file) { file = file == from ? to : file; };
    move(path);
    std::ranges::for_each(joins, move, &SecondFile::path);
    if (positivesFrom) {
        move(positivesFrom->path);
    }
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

std::vector<ListedEntry> catalogueEntries() {
    return catalogueWith(usualEntries());
}

std::vector<ListedEntry> catalogueWith(std::span<const Entry> ticked) {
    std::vector<ListedEntry> listed;
    for (const ModelSpec& spec : catalogue()) {
        listed.push_back({parseEntry(spec.id)});
    }
    for (const Entry& entry : ticked) {
        const auto same = std::ranges::find_if(
            listed, [&](const ListedEntry& line) { return line.entry.id == entry.id; });
        (same != listed.end() ? *same : listed.emplace_back()) = {entry, true};
    }
    return listed;
}

std::vector<Entry> usualEntries(Balance balance) {
    std::vector<Entry> entries;
    for (const ModelSpec& spec : catalogue()) {
        if (spec.tickedAtStart) {
            entries.push_back(
                parseEntry(spec.id, canBalance(spec, balance) ? balance : Balance::None));
        }
    }
    return entries;
}

} // namespace fraudlens
