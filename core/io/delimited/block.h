#pragma once

#include "core/io/delimited/cell_splitter.h"
#include "core/io/delimited/layout.h"
#include "core/io/delimited/level_index.h"
#include "core/io/delimited/tally.h"

namespace fraudlens::reading {

inline constexpr std::size_t straysKept = 10;

/// How to read one column.
struct ColumnPlan {
    ColumnKind kind = ColumnKind::Number;
    bool second = false; ///< Which of a cell's Readings is its value.
    bool stated = false; ///< The kind is given, not guessed.
    bool skipped = false;
    bool numbersAreDates = false;

    [[nodiscard]] bool isCoded() const {
        return kind == ColumnKind::Category || kind == ColumnKind::Text;
    }
};

/// One column's share of a block. Lines count from the block's start.
struct Piece {
    ColumnPlan plan;
    std::vector<double> numbers;
    std::size_t missing = 0;         ///< Among `numbers`.
    std::vector<std::int16_t> marks; ///< As in Column, up to the last that is not 0.
    CellTally tally;
    std::size_t strayCount = 0;
    std::vector<StrayCell> strays;

    std::vector<std::uint32_t> codes;
    std::vector<std::string_view> levels;
    LevelIndex index;

    /// Empties it and keeps its memory.
    void restart(const ColumnPlan& next);
    void add(std::string_view cell, std::size_t line);
};

/// Some whole records of a file, and their values once they are parsed.
struct TextBlock {
    std::string text;
    std::size_t rows = 0;
    std::size_t lines = 0;
    std::vector<Piece> pieces;
    std::optional<LineFault> fault;       ///< Then the pieces are incomplete.
    std::optional<CellSplitter> splitter; ///< It owns some of the levels' text.

    void parse(const Layout& layout, std::span<const ColumnPlan> plans, const ReadLimits& limits);
};

/// Passes empty rows, repeats of the header and the row of sums. False at the end of the text.
bool findRow(CellSplitter& splitter, const Layout& layout);

} // namespace fraudlens::reading
