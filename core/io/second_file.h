#pragma once

#include "core/io/formats/kept_pipes.h"
#include "core/table/table.h"

#include <stop_token>
#include <unordered_map>

namespace fraudlens {

/// A file whose rows are matched to a table's by a key.
struct SecondFile {
    std::filesystem::path path;
    /// "KEY", or "KEY=THEIR_KEY" where the names differ. Empty leaves it to a guess.
    std::string on;
    KeptPipes pipes;

    bool operator==(const SecondFile&) const = default;
};

[[nodiscard]] std::vector<std::filesystem::path>
filesOf(const std::filesystem::path& table, std::span<const SecondFile> joins,
        const std::optional<SecondFile>& positives);

struct KeyPair {
    std::string own;
    std::string theirs;

    [[nodiscard]] std::string text() const { return own == theirs ? own : own + "=" + theirs; }
};

/// Reads it as the table was read where it leaves a convention open, and the `wanted` columns as
/// they are specified.
[[nodiscard]] Table readSecondFile(const SecondFile& file, const ReadOptions& main,
                                   std::span<const ColumnSpec> wanted = {},
                                   const std::stop_token& stop = {});

/// Fills in what `on` leaves open, by the names and by which columns share their values.
[[nodiscard]] KeyPair settleKeys(const Table& table, const Table& second, const std::string& on,
                                 Addition::Kind kind, const std::stop_token& stop = {});

[[nodiscard]] std::uint64_t keyHash(const Column& key, Row row);

/// A left join: a second file, ready to add its columns to any number of tables. No row is ever
/// added or lost.
class KeyedTable {
public:
    /// A key that repeats in a lookup table is an InputError that names it.
    KeyedTable(Table second, KeyPair keys, Addition::Kind kind);

    /// For a list: the date of each key, or NaN, by its `keyHash`.
    [[nodiscard]] std::unordered_map<std::uint64_t, double> datesByHash() const;
    /// The midnight by which a list that is kept up would have had a newer date; never without
    /// dates.
    [[nodiscard]] double listedUntil() const;
    /// Counts the matches, and adds nothing.
    [[nodiscard]] Addition match(const Table& table, const std::stop_token& stop = {}) const;

    /// A lookup table adds its columns, or only `wanted` ones under their names. A list of
    /// positives adds a label, and the label's time if it has a date.
    void addTo(Table& table, std::span<const Addition::AddedColumn> wanted = {},
               const std::stop_token& stop = {}) const;

private:
    /// For each row of the table, its row here or `missingCode`.
    [[nodiscard]] std::vector<Row> rowsFor(const Table& table, const std::stop_token& stop) const;
    [[nodiscard]] Addition summarise(const Table& table, std::span<const Row> rows) const;

    Table second_;
    KeyPair keys_;
    Addition::Kind kind_;
    std::optional<std::size_t> date_;
    std::unordered_map<std::string, Row> rowOfKey_;
};

} // namespace fraudlens
