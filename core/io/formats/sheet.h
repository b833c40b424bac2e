#pragma once

#include "core/io/formats/table_source.h"

#include <deque>
#include <map>
#include <set>

namespace fraudlens::reading {

/// The filled cells of one sheet of a workbook, as text.
class Sheet {
public:
    /// `spool` must outlive it, and sets the limits.
    Sheet(std::string name, bool hidden, const TextSpool& spool)
        : name_(std::move(name)), hidden_(hidden), spool_(&spool) {}

    /// Rows and columns count from 0. Blank text is no cell.
    void set(std::size_t row, std::size_t column, std::string_view text);
    /// Each row of merged cells has their value. It stays in their first column, so a title stays
    /// one cell.
    void merge(std::size_t firstRow, std::size_t lastRow, std::size_t column);
    void noteFormulaWithoutValue() { ++formulasWithoutValue_; }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool hidden() const { return hidden_; }
    [[nodiscard]] std::size_t cellCount() const { return cells_.size(); }

    /// Writes the table on it, without the notes beside or below it.
    void writeTable(TextSpool& spool);

    /// The cells of the widest of the first rows, which is the header if there is one.
    [[nodiscard]] std::set<std::string> heading() const;
    /// Ascending.
    [[nodiscard]] std::vector<std::size_t> rowHashes() const;
    /// Whether nearly all its rows are among those, as on a sheet of the frauds alone.
    [[nodiscard]] bool isExtractOf(std::span<const std::size_t> theirs) const;

private:
    struct Cell {
        std::uint32_t row;
        std::uint32_t column;
        std::uint64_t offset : 40;
        std::uint64_t size : 24;
    };

    void sortCells();
    /// The cells must be sorted. It adds no row below them.
    void fillMergedRows();
    /// The first column of the table and the one past its last.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> tableColumns() const;
    [[nodiscard]] std::size_t cellsAboveNotes(std::size_t width) const;

    std::string name_;
    bool hidden_;
    const TextSpool* spool_;
    std::deque<Cell> cells_;
    std::string text_;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t>
        mergedDownTo_; ///< By row and column.
    std::size_t formulasWithoutValue_ = 0;
};

/// Whether a sheet's cells are needed: it is the stated one, or none is stated.
[[nodiscard]] bool isWanted(const TextSpool& spool, const std::string& sheet);

/// The table of the stated sheet, or else of the visible one with the most cells and all that have
/// its header, such as one for each month.
[[nodiscard]] TableText workbookText(std::vector<Sheet> sheets, TextSpool&& spool);

/// Whether a spreadsheet's number format, by its id or else its code, shows a date or a time.
[[nodiscard]] bool showsDate(unsigned id, std::string_view code);

/// A count of days in the 1900 or the 1904 system, as an ISO date, time or both.
[[nodiscard]] std::string serialDateText(double days, bool from1904);

} // namespace fraudlens::reading
