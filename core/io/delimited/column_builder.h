#pragma once

#include "core/io/delimited/block.h"

namespace fraudlens::reading {

/// Joins one column's pieces, in file order.
class ColumnBuilder {
public:
    void reserve(const ColumnPlan& plan, std::size_t rows);
    void add(const Piece& piece, std::size_t firstLine);

    /// Without its numbers.
    [[nodiscard]] const Column& column() const { return column_; }
    [[nodiscard]] std::span<const double> numbers() const { return numbers_; }
    /// The memory that the levels and their index take.
    [[nodiscard]] std::size_t levelBytes() const { return levelBytes_; }

    /// Spellings of yes and no become the spec's `truthWords`; if it has none and the column holds
    /// nothing else, they become its commonest spellings.
    [[nodiscard]] Column finish(const ColumnPlan& plan, const ColumnSpec& spec) &&;

private:
    Column column_;
    std::vector<double> numbers_;
    LevelIndex index_;
    std::size_t levelBytes_ = 0;
};

/// How many rows hold each level.
[[nodiscard]] std::vector<std::uint32_t> levelCounts(const Column& column);

} // namespace fraudlens::reading
