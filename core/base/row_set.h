#pragma once

#include "core/base/row.h"

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace fraudlens {

/// Some of a table's rows, as one bit for each. Threads may fill different words at once.
class RowSet {
public:
    static constexpr std::size_t rowsPerWord = 64;

    RowSet() = default;
    /// None of so many rows.
    explicit RowSet(std::size_t tableRows)
        : tableRows_(tableRows), words_((tableRows + rowsPerWord - 1) / rowsPerWord) {}
    RowSet(std::size_t tableRows, std::span<const Row> rows);
    [[nodiscard]] static RowSet all(std::size_t tableRows) { return ~RowSet(tableRows); }

    [[nodiscard]] std::size_t tableRows() const { return tableRows_; }
    [[nodiscard]] std::size_t count() const;
    [[nodiscard]] bool contains(Row row) const {
        return ((words_[row / rowsPerWord] >> (row % rowsPerWord)) & 1U) != 0;
    }
    void add(Row row) { words_[row / rowsPerWord] |= std::uint64_t{1} << (row % rowsPerWord); }

    /// The lowest bit is the first row. Bits past the table's end must stay 0.
    [[nodiscard]] std::span<std::uint64_t> words() { return words_; }
    [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }

    RowSet& operator&=(const RowSet& other);
    RowSet& operator|=(const RowSet& other);
    [[nodiscard]] RowSet operator~() const;
    [[nodiscard]] friend RowSet operator&(RowSet one, const RowSet& other) {
        one &= other;
        return one;
    }
    bool operator==(const RowSet&) const = default;

    /// Ascending.
    [[nodiscard]] std::vector<Row> rows() const;
    template <class Body>
    void forEach(const Body& body) const {
        for (std::size_t index = 0; index < words_.size(); ++index) {
            for (std::uint64_t word = words_[index]; word != 0; word &= word - 1) {
                body(static_cast<Row>(index * rowsPerWord + std::countr_zero(word)));
            }
        }
    }

private:
    std::size_t tableRows_ = 0;
    std::vector<std::uint64_t> words_;
};

} // namespace fraudlens
