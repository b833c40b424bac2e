#pragma once

#include "core/io/formats/kept_pipes.h"
#include "core/table/table.h"

#include <stop_token>
#include <unordered_map>

namespace fraudlens {

/// A file whose rows are matched to a table's by a key.
struct SecondFile {
    std::filesystem::path path;
    /// "KEY", or "KEY=THEIR_KEY" where the names differ; for a list, perhaps several with commas.
    /// Empty leaves it to a guess.
    std::string on;
    std::string
        where; ///< For a list: which lines are positives. Empty leaves that to its own word.
    KeptPipes pipes;

    bool operator==(const SecondFile&) const = default;
};

[[nodiscard]] std::vector<std::filesystem::path> filesOf(const std::filesystem::path& table,
                                                         std::span<const SecondFile> joins,
                                                         std::span<const SecondFile> lists);

/// Reads it as the table was read where it leaves a convention open, and the `wanted` columns as
/// they are specified.
[[nodiscard]] Table readSecondFile(const SecondFile& file, const ReadOptions& main,
                                   std::span<const ColumnSpec> wanted = {},
                                   const std::stop_token& stop = {});

/// What sets a second file's column apart from one of the table's with the same name.
[[nodiscard]] inline std::string suffixFor(const std::string& file) {
    return " (" + file.substr(0, file.find('.')) + ")";
}

/// The same for a key in either file, whether it was read as a number or as text.
[[nodiscard]] std::string keyOf(const Column& column, Row row);

[[nodiscard]] bool mayBeKey(const Column& column);

/// The stated column, or else the first that may be keys.
[[nodiscard]] std::vector<const Column*> keyCandidates(const Table& table,
                                                       const std::string& stated);

/// What `on` says; either side may stay empty.
[[nodiscard]] KeyPair statedKeys(const Table& table, const Table& second, const std::string& on);

[[noreturn]] void refuseWithoutKey(const Table& table, const Table& second, const std::string& own);

/// Fills in what `on` leaves open, by the names and by which columns share their values.
[[nodiscard]] KeyPair settleLookupKeys(const Table& table, const Table& lookup,
                                       const std::string& on, const std::stop_token& stop = {});

/// A left join: a second file, ready to add its columns to any number of tables. No row is ever
/// added or lost.
class LookupTable {
public:
    /// A key that repeats is an InputError that names it.
    LookupTable(Table second, KeyPair keys);

    /// Counts the matches, and adds nothing.
    [[nodiscard]] Addition match(const Table& table, const std::stop_token& stop = {}) const;

    /// Adds its columns, or only `wanted` ones under their names.
    void addTo(Table& table, std::span<const Addition::AddedColumn> wanted = {},
               const std::stop_token& stop = {}) const;

private:
    /// For each row of the table, its row here or `missingCode`.
    [[nodiscard]] std::vector<Row> rowsFor(const Table& table, const std::stop_token& stop) const;
    [[nodiscard]] Addition summarise(const Table& table, std::span<const Row> rows) const;

    Table second_;
    KeyPair keys_;
    std::unordered_map<std::string, Row> rowOfKey_;
};

} // namespace fraudlens
