#pragma once
// Record linkage: which columns tie a list's lines to a table's rows.

#include "core/io/second_file.h"

#include <unordered_set>

namespace fraudlens {

/// A list's lines by their keys, ready to be matched with any number of tables.
class ListIndex {
public:
    ListIndex(const Table& list, std::vector<KeyPair> keys);

    /// For each line, the number of its key, or `missingCode` where it has none.
    [[nodiscard]] std::span<const std::uint32_t> keyOfLine() const { return keyOfLine_; }
    [[nodiscard]] std::size_t keyCount() const { return numbers_.size(); }

    /// The same for each of a table's rows.
    [[nodiscard]] std::vector<std::uint32_t> match(const Table& table,
                                                   const std::stop_token& stop) const;

    /// By `listKeyHashes`.
    [[nodiscard]] std::unordered_map<std::uint64_t, std::uint32_t> keysByHash() const;

private:
    std::vector<KeyPair> keys_;
    std::unordered_map<std::string, std::uint32_t> numbers_;
    std::unordered_set<std::string> firstParts_;
    std::vector<std::uint32_t> keyOfLine_;
};

/// What a saved model keeps of these rows' keys, so that a later list can name them.
[[nodiscard]] std::vector<std::uint64_t>
listKeyHashes(const Table& table, std::span<const KeyPair> keys, std::span<const Row> rows);

/// The pairs that `on` states, with commas between them, as far as it goes.
[[nodiscard]] std::vector<std::string> keyPartsOf(const std::string& on);

/// Fills in what `on` leaves open. Two keys that fit equally, or a guess that makes far more rows
/// positive than the list has lines, are an InputError that asks.
[[nodiscard]] std::vector<KeyPair> settleListKeys(const Table& table, const Table& list,
                                                  const std::string& on,
                                                  const std::stop_token& stop);

} // namespace fraudlens
