#include "core/io/formats/sheet.h"

#include "core/base/cache.h"
#include "core/base/error.h"
#include "core/base/format.h"
#include "core/io/formats/joined_text.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

namespace fraudlens::reading {

void Sheet::set(std::size_t row, std::size_t column, std::string_view text) {
    constexpr std::size_t mostSheetColumns = 16'384;
    constexpr std::size_t cellsBetweenChecks = 1024;
    if (trimmed(text).empty()) {
        return;
    }
    if (text.size() > spool_->limits().cellBytes) {
        spool_->fail(fmt::format("a cell in row {} is past the limit of {} bytes.", row + 1,
                                 formatCount(spool_->limits().cellBytes)));
    }
    if (row > spool_->limits().rows + 100 || column >= mostSheetColumns) {
        spool_->requireRoomFor(static_cast<double>(row), static_cast<double>(column));
    }
    if (cells_.size() % cellsBetweenChecks == 0 || text.size() > cellsBetweenChecks) {
        throwIfStopped(spool_->stop());
        spool_->requireMemory(static_cast<double>(2 * text_.size() + cells_.size() * sizeof(Cell)));
    }
    cells_.push_back({static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(column),
                      text_.size(), text.size()});
    text_ += text;
}

void Sheet::merge(std::size_t firstRow, std::size_t lastRow, std::size_t column) {
    if (lastRow > firstRow) {
        mergedDownTo_[{firstRow, column}] = lastRow;
    }
}

void Sheet::sortCells() {
    const auto placeOf = [](const Cell& cell) { return std::pair(cell.row, cell.column); };
    if (!std::ranges::is_sorted(cells_, {}, placeOf)) {
        std::ranges::stable_sort(cells_, {}, placeOf);
    }
}

void Sheet::fillMergedRows() {
    for (std::size_t place = 0, stored = mergedDownTo_.empty() ? 0 : cells_.size(); place < stored;
         ++place) {
        const Cell first = cells_[place];
        if (const auto merged = mergedDownTo_.find({first.row, first.column});
            merged != mergedDownTo_.end()) {
            const std::string text = text_.substr(first.offset, first.size);
            for (std::size_t row = first.row + 1;
                 row <= std::min<std::size_t>(merged->second, cells_[stored - 1].row); ++row) {
                set(row, first.column, text);
            }
        }
    }
}

std::pair<std::uint32_t, std::uint32_t> Sheet::tableColumns() const {
    std::vector<std::size_t> filled(std::ranges::max(cells_, {}, &Cell::column).column + 2);
    for (const Cell& cell : cells_) {
        ++filled[cell.column];
    }
    // Empty columns part the sheet into blocks. Those about as tall as the tallest are the table.
    const std::size_t tallest = std::ranges::max(filled);
    std::pair<std::uint32_t, std::uint32_t> table{missingCode, 0};
    std::size_t height = 0;
    for (std::uint32_t start = 0, column = 0; column < filled.size(); ++column) {
        height = std::max(height, filled[column]);
        if (filled[column] == 0) {
            table = 2 * height > tallest ? std::pair(std::min(table.first, start), column) : table;
            start = column + 1;
            height = 0;
        }
    }
    return table;
}

std::size_t Sheet::cellsAboveNotes(std::size_t width) const {
    constexpr std::size_t mostNotes = 10;
    std::size_t kept = cells_.size();
    std::size_t end = cells_.size();
    for (std::size_t notes = 0; notes < mostNotes; ++notes) {
        std::size_t start = end;
        while (start > 0 && cells_[start - 1].row == cells_[end - 1].row) {
            --start;
        }
        if (start == 0 || 2 * (end - start) >= width) {
            break;
        }
        kept = cells_[start].row > cells_[start - 1].row + 1 ? start : kept;
        end = start;
    }
    return kept;
}

std::set<std::string> Sheet::heading() const {
    constexpr std::uint32_t firstRows = 20;
    if (cells_.empty()) {
        return {};
    }
    const auto [first, end] = tableColumns();
    std::map<std::uint32_t, std::map<std::uint32_t, std::string>> rows;
    for (const Cell& cell : cells_) {
        if (cell.row < firstRows && cell.column >= first && cell.column < end) {
            rows[cell.row][cell.column] =
                lowerCase(trimmed(std::string_view(text_).substr(cell.offset, cell.size)));
        }
    }
    std::set<std::string> widest;
    std::size_t width = 0;
    for (const auto& [row, cells] : rows) {
        if (cells.size() > width) {
            width = cells.size();
            const auto names = cells | std::views::values;
            widest = {names.begin(), names.end()};
        }
    }
    return widest;
}

std::vector<std::size_t> Sheet::rowHashes() const {
    std::vector<std::size_t> hashes;
    for (const Cell& cell : cells_) {
        hashes.resize(std::max<std::size_t>(hashes.size(), cell.row + 1));
        hashes[cell.row] +=
            (2 * cell.column + 1) *
            std::hash<std::string_view>()(std::string_view(text_).substr(cell.offset, cell.size));
    }
    std::erase(hashes, 0);
    std::ranges::sort(hashes);
    return hashes;
}

bool Sheet::isExtractOf(std::span<const std::size_t> theirs) const {
    const std::vector<std::size_t> own = rowHashes();
    std::vector<std::size_t> shared;
    std::ranges::set_intersection(own, theirs, std::back_inserter(shared));
    return own.size() < theirs.size() && 20 * shared.size() >= 19 * own.size() && shared.size() > 1;
}

void Sheet::writeTable(TextSpool& spool) {
    sortCells();
    const auto [first, end] = tableColumns();
    std::size_t notes = std::erase_if(cells_, [from = first, to = end](const Cell& cell) {
        return cell.column < from || cell.column >= to;
    });
    const std::size_t kept = cellsAboveNotes(end - first);
    notes += cells_.size() - kept;
    cells_.resize(kept);
    fillMergedRows();
    if (cells_.size() > kept) {
        sortCells();
        spool.notes().leftOut.push_back(
            {"", formatCount(cells_.size() - kept, "merged cell repeats", "merged cells repeat") +
                     " the value above."});
    }
    spool.requireRoomFor(0, end - first);

    std::size_t row = 0;
    for (auto cell = cells_.begin(); cell != cells_.end(); ++row) {
        // An empty row stays, so that a line's number is that of the sheet's row.
        for (std::uint32_t column = cell->row == row ? first : end; column < end; ++column) {
            std::string_view text;
            for (; cell != cells_.end() && cell->row == row && cell->column == column; ++cell) {
                text = std::string_view(text_).substr(cell->offset, cell->size);
            }
            spool.cell(text);
        }
        spool.endRow();
    }
    if (notes > 0) {
        spool.notes().leftOut.push_back(
            {"", fmt::format("{} of notes beside or below the table {} left out.",
                             formatCount(notes, "cell", "cells"), notes == 1 ? "is" : "are")});
    }
    if (formulasWithoutValue_ > 0) {
        spool.notes().leftOut.push_back(
            {"", fmt::format("{} no stored value, and read as empty. Save the workbook from a "
                             "spreadsheet to work them out.",
                             formatCount(formulasWithoutValue_, "formula has", "formulas have"))});
    }
}

namespace {

/// The chosen sheet and those that continue it. It notes any that nearly do.
std::vector<Sheet*> sheetsLike(Sheet& chosen, std::span<Sheet> sheets, SourceNotes& notes) {
    const std::set<std::string> header =
        sheets.size() > 1 ? chosen.heading() : std::set<std::string>();
    using Hashes = std::vector<std::size_t>;
    const Cache chosenRows;
    std::vector<Sheet*> alike;
    for (Sheet& sheet : sheets) {
        if (&sheet == &chosen) {
            alike.push_back(&sheet);
            continue;
        }
        const std::set<std::string> own = sheet.heading();
        const auto shared = static_cast<std::size_t>(std::ranges::count_if(
            own, [&](const std::string& name) { return header.contains(name); }));
        if (2 * shared <= header.size()) {
            continue;
        }
        std::vector<std::string> unshared;
        std::ranges::set_symmetric_difference(own, header, std::back_inserter(unshared));
        std::string cause;
        if (sheet.hidden()) {
            cause = "it is hidden";
        } else if (!unshared.empty()) {
            cause = fmt::format("its columns differ from those of {} in {}", chosen.name(),
                                shortList(unshared, 3));
        } else if (sheet.isExtractOf(chosenRows.get<Hashes>([&] { return chosen.rowHashes(); }))) {
            cause = "it repeats rows of " + chosen.name();
        } else {
            alike.push_back(&sheet);
            continue;
        }
        notes.sheetsLeftOut.push_back(
            fmt::format("The sheet {} is left out, as {}.", sheet.name(), cause));
    }
    return alike;
}

} // namespace

bool isWanted(const TextSpool& spool, const std::string& sheet) {
    return !spool.stated().sheet || lowerCase(*spool.stated().sheet) == lowerCase(sheet);
}

TableText workbookText(std::vector<Sheet> sheets, TextSpool&& spool) {
    std::vector<std::string>& names = spool.notes().sheets;
    std::ranges::transform(sheets, std::back_inserter(names), &Sheet::name);
    std::erase_if(sheets, [&](const Sheet& sheet) { return !isWanted(spool, sheet.name()); });
    if (sheets.empty()) {
        spool.fail(names.empty() ? "the workbook has no sheets."
                                 : fmt::format("there is no sheet \"{}\". The sheets are {}.",
                                               *spool.stated().sheet, shortList(names, 20)));
    }
    Sheet& chosen = *std::ranges::max_element(sheets, {}, [](const Sheet& sheet) {
        return std::pair(!sheet.hidden() && sheet.cellCount() > 0, sheet.cellCount());
    });
    if (chosen.cellCount() == 0) {
        spool.fail(fmt::format("the sheet \"{}\" is empty.", chosen.name()));
    }
    spool.notes().sheet = chosen.name();
    const std::vector<Sheet*> alike = sheetsLike(chosen, sheets, spool.notes());
    std::vector<std::string> joined(alike.size());
    std::ranges::transform(alike, joined.begin(), &Sheet::name);
    if (alike.size() == 1) {
        chosen.writeTable(spool);
        return std::move(spool).finish(TextSpool::FirstRow::Unknown);
    }
    SourceNotes notes = spool.notes();
    notes.joinedSheets = joined;
    spool.notes().leftOut.clear();
    std::vector<TextSpool> parts;
    parts.reserve(joined.size());
    for (const std::string& name : joined) {
        parts.emplace_back(name, spool.stated(), spool.limits(), spool.stop(), spool.database());
    }
    TableText text = joinedText(std::move(spool), joined, [&](std::size_t place) {
        alike[place]->writeTable(parts[place]);
        std::ranges::move(std::exchange(parts[place].notes().leftOut, {}),
                          std::back_inserter(notes.leftOut));
        return std::move(parts[place]).finish(TextSpool::FirstRow::Unknown);
    });
    std::ranges::move(text.notes.leftOut, std::back_inserter(notes.leftOut));
    text.notes = std::move(notes);
    return text;
}

bool showsDate(unsigned id, std::string_view code) {
    if (code.empty()) {
        return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || id == 45 || id == 47 ||
               (id >= 50 && id <= 58);
    }
    for (std::size_t at = 0; at < code.size(); ++at) {
        const char letter = lowerCase(code[at]);
        if (letter == '"' || letter == '[') {
            // [h]:mm counts elapsed time, which is no time of day.
            if (letter == '[' &&
                isOneOf(code.substr(at + 1, code.find(']', at) - at - 1), "h hh m mm s ss")) {
                return false;
            }
            at = std::min(code.find(letter == '"' ? '"' : ']', at + 1), code.size());
        } else if (letter == '\\' || letter == '_' || letter == '*') {
            ++at;
        } else if (std::string_view("ymdhs").find(letter) != std::string_view::npos) {
            return true;
        }
    }
    return false;
}

std::string serialDateText(double days, bool from1904) {
    constexpr double lastDay = 2'958'465;
    if (std::isnan(days) || days < 0 || days > lastDay) {
        return numberText(days);
    }
    // The 1900 system counts a 29 February that never was.
    const double dayOf1970 = from1904 ? 24'107 : days < 61 ? 25'568 : 25'569;
    const double milliseconds = std::round((days - dayOf1970) * 86'400'000);
    const double seconds = std::floor(milliseconds / 1000);
    std::string text = dateTimeText(seconds);
    if (const double fraction = milliseconds - 1000 * seconds; fraction > 0) {
        text += fmt::format(".{:03.0f}", fraction);
    }
    return days < 1 ? text.substr(11) : text.ends_with(" 00:00:00") ? text.substr(0, 10) : text;
}

} // namespace fraudlens::reading
