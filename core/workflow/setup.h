#pragma once

#include "core/evaluation/comparison.h"
#include "core/fitting/entry.h"
#include "core/roles/roles.h"
#include "core/splits/validation.h"

namespace fraudlens {

/// Where a table comes from, and all that the user stated about it.
struct DataChoices {
    std::filesystem::path path; ///< Empty for the built-in simulated transactions.
    ReadOptions read;
    RoleChoices roles;

    bool operator==(const DataChoices&) const = default;
};

struct ListedEntry {
    Entry entry;
    bool ticked = false;

    bool operator==(const ListedEntry&) const = default;
};

/// Every choice that the user has made about a comparison.
struct Setup {
    Validation validation;
    std::vector<ListedEntry> entries;
    Aim aim;
    RankBy rankBy = RankBy::AveragePrecision;
    std::string selected;            ///< An entry's id; empty follows the best.
    std::optional<double> threshold; ///< Set by hand; otherwise the goal's.

    [[nodiscard]] std::vector<Entry> ticked() const;
    bool operator==(const Setup&) const = default;
};

/// The whole catalogue with default settings, and the usual models ticked.
[[nodiscard]] std::vector<ListedEntry> catalogueEntries();

/// A shell command that repeats this comparison, with every word safely quoted.
[[nodiscard]] std::string commandLine(const DataChoices& source, const Setup& setup,
                                      const Dataset& data);

} // namespace fraudlens
