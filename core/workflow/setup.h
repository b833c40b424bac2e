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

/// The rules of a policy with no model beside them. Nothing unless one of them raises alerts.
[[nodiscard]] std::optional<Entry> rulesAloneEntry(std::span<const PolicyRule> rules);
[[nodiscard]] bool isRulesAlone(const Entry& entry);
/// A rule that is only compared with the models.
[[nodiscard]] inline bool isComparedRule(const Entry& entry) {
    return entry.isRule() && !isRulesAlone(entry);
}

/// What the analyst adds to a report. Each may be empty.
struct ReportDetails {
    std::string title;
    std::string author;
    std::string currency; ///< In place of the one that the data names.
    std::string note;

    bool operator==(const ReportDetails&) const = default;
};

/// Every choice that the user has made about a comparison.
struct Setup {
    Validation validation;
    std::vector<ListedEntry> entries;
    Aim aim;
    RankBy rankBy = RankBy::AveragePrecision;
    std::string selected;         ///< An entry's id; empty follows the recommended one.
    std::optional<Policy> policy; ///< Set by hand; otherwise the goal's.
    std::string currentPractice;  ///< The id of a rule or a column of scores.
    ReportDetails report;

    bool operator==(const Setup&) const = default;
};

/// The first of "Rule 1", "Rule 2" and so on that no entry or rule has.
[[nodiscard]] std::string unusedName(const Setup& setup, std::string_view stem);

/// The catalogue with just these ticked, so that each keeps its place and with it its colour.
[[nodiscard]] std::vector<ListedEntry> catalogueWith(std::span<const Entry> ticked);

/// The same for a stored list, which may be of an earlier catalogue.
[[nodiscard]] std::vector<ListedEntry> inCatalogueOrder(std::vector<ListedEntry> stored);
/// The models to start with, each with this balancing if it can use it: a few quick ones, or for
/// a known layout its published comparison.
[[nodiscard]] std::vector<Entry> usualEntries(const Table& table, Balance balance = Balance::None);

} // namespace fraudlens
