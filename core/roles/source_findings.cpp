#include "core/roles/source_findings.h"

#include "core/base/format.h"
#include "core/table/distinct.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <algorithm>
#include <fmt/format.h>

namespace fraudlens {
namespace {

/// A spreadsheet keeps six digits of a long number that it shows, and fifteen of any.
bool looksRounded(const Column& column) {
    constexpr std::size_t sampled = 2000;
    const NameWords name(column.name);
    if (column.kind == ColumnKind::DateTime ||
        (name.owner() == nullptr && !name.endsWith(hint::id, hint::numbering))) {
        return false;
    }
    std::size_t lengthy = 0;
    std::size_t rounded = 0;
    for (const DistinctValue& value : distinctValues(column, sampled)) {
        const std::string cell = column.text(value.firstRow);
        const std::optional<double> number = parseExact(cell);
        if (number && *number >= 1e11) {
            const bool exponent = cell.find_first_of("eE") != std::string::npos;
            ++lengthy;
            rounded += exponent || cell.ends_with(cell.size() > 15 ? "0" : "00000") ? 1 : 0;
        }
    }
    return rounded >= 5 && 4 * rounded >= 3 * lengthy;
}

} // namespace

std::vector<Finding> sourceFindings(const Table& table) {
    std::vector<Finding> findings;
    for (const Column& column : table.columns) {
        if (looksRounded(column)) {
            findings.push_back(
                {FindingKind::Rounded, column.name,
                 fmt::format("A spreadsheet seems to have rounded the long numbers in {}, so "
                             "different ones may have merged. Export them again, as text.",
                             column.name)});
        }
    }
    for (const Addition& addition : table.additions) {
        findings.push_back({FindingKind::SecondFile, addition.key, matchSentence(addition)});
    }
    std::ranges::move(layoutFindings(table), std::back_inserter(findings));
    return findings;
}

std::vector<Finding> layoutFindings(const Table& table) {
    std::vector<Finding> findings;
    const SourceNotes& notes = table.notes;
    if (!notes.joinedSheets.empty()) {
        findings.push_back(
            {FindingKind::Sheet, "",
             fmt::format("The sheets {} have the same columns, and are read as one table.",
                         shortList(notes.joinedSheets, 6))});
    } else if (notes.sheets.size() > 1 && !table.stated.sheet) {
        findings.push_back(
            {FindingKind::Sheet, "",
             fmt::format("Of the sheets {}, {} looks most like the table. Choose another under "
                         "Columns, or with --sheet.",
                         shortList(notes.sheets, 6), notes.sheet)});
    }
    for (const std::string& message : notes.sheetsLeftOut) {
        findings.push_back({FindingKind::LeftOut, "", message});
    }
    for (const auto& [column, message] : notes.leftOut) {
        findings.push_back({FindingKind::LeftOut, column, message});
    }
    if (const std::size_t lines = table.titleLines; lines > 0) {
        findings.push_back(
            {FindingKind::Title, "",
             fmt::format("{} above the table {} skipped.", formatCount(lines, "line", "lines"),
                         lines == 1 ? "was" : "were")});
    }
    if (table.hadTotalRow) {
        findings.push_back({FindingKind::TotalRow, "",
                            "The last row holds the sums of the others, and was skipped."});
    }
    return findings;
}

} // namespace fraudlens
