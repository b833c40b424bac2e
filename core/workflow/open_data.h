#pragma once

#include "core/base/progress.h"
#include "core/explore/overview.h"
#include "core/roles/findings.h"
#include "core/workflow/setup.h"

namespace fraudlens {

/// A table with its roles settled.
struct OpenData {
    DataChoices source;
    Roles roles;
    std::shared_ptr<const Dataset> data;
    std::vector<Finding> ofColumns;
    // Filled by `explore`.
    Overview overview;
    bool beyondValidation = false;

    [[nodiscard]] const Table& table() const { return *data->table; }
    /// With every row, whatever `source.where` keeps.
    [[nodiscard]] const std::shared_ptr<const Table>& wholeTable() const {
        return data->allRows().table;
    }
    /// The same if it serves these choices too; null if the file must be read again.
    [[nodiscard]] std::shared_ptr<const Table> tableFor(const DataChoices& other) const;
    /// The gravest first, each saying what this rule does about it.
    [[nodiscard]] std::vector<Finding> findings(const SplitRule& rule) const;
};

[[nodiscard]] std::shared_ptr<const Table> readSource(const DataChoices& source,
                                                      const Progress& progress = {},
                                                      const std::stop_token& stop = {});

/// The column that holds a saved model's scores.
[[nodiscard]] std::string savedScoresName(const std::filesystem::path& model);

void addSecondFile(DataChoices& source, const SecondFile& file, Addition::Kind kind);
/// `addition` is a place in Table::additions. What was said of its columns goes with it.
void removeSecondFile(DataChoices& source, const Table& table, std::size_t addition);

/// How a second file would match an open table.
struct MatchPreview {
    std::vector<KeyPair> keys;
    std::vector<std::string> theirColumns;
    std::string sentence; ///< What it would do, or why it cannot.
    bool usable = false;
};

[[nodiscard]] MatchPreview previewMatch(const Table& table, const SecondFile& file,
                                        Addition::Kind kind, const std::stop_token& stop = {});

/// Of the columns that `entries` compare as scores, an ordinary feature stays one. Another tool's
/// score does not, as it may have seen the labels. A finding says which.
[[nodiscard]] OpenData assignRoles(std::shared_ptr<const Table> table, DataChoices source,
                                   std::span<const Entry> entries = {},
                                   const std::stop_token& stop = {}, const Progress& progress = {});

/// Whether the rows are too few, or without labels, so that only a stated threshold can be saved.
[[nodiscard]] bool isBeyondValidation(const OpenData& open);

void explore(OpenData& open, const std::stop_token& stop = {});

} // namespace fraudlens
