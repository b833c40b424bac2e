#pragma once

#include "core/evaluation/ranking.h"
#include "core/io/second_file.h"

#include <filesystem>

namespace fraudlens {

/// Where a table comes from, and all that the user stated about it.
struct DataChoices {
    std::filesystem::path path; ///< Empty for the built-in simulated transactions.
    ReadOptions read;
    RoleChoices roles;
    std::vector<SecondFile> joins;
    std::vector<SecondFile> lists; ///< Of positives.
    KeptPipes pipes;
    std::vector<std::filesystem::path> models; ///< Saved ones, whose scores become columns.
    std::string where; ///< Keeps the rows that meet it, after history is derived from all.

    [[nodiscard]] std::vector<std::filesystem::path> files() const {
        std::vector<std::filesystem::path> all = filesOf(path, joins, lists);
        all.insert(all.end(), models.begin(), models.end());
        return all;
    }
    void relocate(const std::filesystem::path& from, const std::filesystem::path& to);
    /// Whether both give the same table.
    [[nodiscard]] bool readsAs(const DataChoices& other) const {
        return roles.id == other.roles.id && path == other.path && read == other.read &&
               joins == other.joins && lists == other.lists && models == other.models;
    }

    bool operator==(const DataChoices&) const = default;
};

struct ListedEntry {
    Entry entry;
    bool ticked = false;

    bool operator==(const ListedEntry&) const = default;
};

[[nodiscard]] std::vector<Entry> tickedEntries(std::span<const ListedEntry> entries);

/// The first of "Rule 1", "Rule 2" and so on that no entry has.
[[nodiscard]] std::string unusedName(std::span<const ListedEntry> entries, std::string_view stem);

/// Every choice that the user has made about a comparison.
struct Setup {
    Validation validation;
    std::vector<ListedEntry> entries;
    Aim aim;
    RankBy rankBy = RankBy::AveragePrecision;
    std::string selected;         ///< An entry's id; empty follows the recommended one.
    std::optional<Policy> policy; ///< Set by hand; otherwise the goal's.
    std::string currentPractice;  ///< The id of a rule or a column of scores.

    bool operator==(const Setup&) const = default;
};

/// The catalogue with just these ticked, so that each keeps its place and with it its colour.
[[nodiscard]] std::vector<ListedEntry> catalogueWith(std::span<const Entry> ticked);

/// The same for a stored list, which may be of an earlier catalogue.
[[nodiscard]] std::vector<ListedEntry> inCatalogueOrder(std::vector<ListedEntry> stored);
/// The models to start with, each with this balancing if it can use it: a few quick ones, or for
/// a known layout its published comparison.
[[nodiscard]] std::vector<Entry> usualEntries(const Table& table, Balance balance = Balance::None);

} // namespace fraudlens
