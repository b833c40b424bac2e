#include "core/io/delimited/total_row.h"

#include "core/table/name_words.h"

#include <algorithm>
#include <cmath>

namespace fraudlens::reading {
namespace {

/// Strays are kept in file order, so a last cell that is one is the last of them.
bool endsInWord(const Column& column) {
    if (column.isCoded()) {
        return column.codes.back() != missingCode;
    }
    return std::isnan(column.numbers.back()) && column.strayCount > 0 &&
           column.strayCount == column.strays.size();
}

bool endsInItsSum(const Column& column) {
    if (column.kind != ColumnKind::Number) {
        return false;
    }
    double sum = 0;
    for (const double value : std::span(column.numbers).first(column.numbers.size() - 1)) {
        sum += std::isnan(value) ? 0 : value;
    }
    return sum != 0 && std::abs(sum - column.numbers.back()) <= 1e-6 * std::abs(sum);
}

} // namespace

void dropSideNotes(Table& table) {
    std::vector<Column> columns = table.columns.release();
    std::size_t kept = columns.size();
    for (std::size_t place = columns.size() - 1;
         place > 1 && 2 * columns[place].missing > table.rowCount; --place) {
        kept = columns[place].unnamed && columns[place].missing == table.rowCount &&
                       !columns[0].unnamed
                   ? place
                   : kept;
    }
    if (kept < columns.size()) {
        table.notes.leftOut.push_back({"", "The notes beyond the empty column " +
                                               std::to_string(kept + 1) + " are left out."});
        columns.resize(kept);
    }
    table.columns = std::move(columns);
}

void dropTotalRow(Table& table) {
    constexpr std::size_t fewestRows = 4;
    const Column& first = table.columns.front();
    if (table.rowCount < fewestRows || !endsInWord(first)) {
        return;
    }
    const auto last = static_cast<Row>(table.rowCount - 1);
    const NameWords words(first.isCoded() ? first.text(last) : first.strays.back().text);
    if (!words.is(hint::totalRow) || std::ranges::none_of(table.columns, endsInItsSum)) {
        return;
    }
    std::vector<Column> columns = table.columns.release();
    if (Column& lead = columns.front(); !lead.isCoded()) {
        lead.strays.pop_back();
        --lead.strayCount;
    }
    for (Column& column : columns) {
        column.missing -= column.isMissing(last) ? 1 : 0;
        if (!column.isCoded()) {
            column.numbers.pop_back();
            column.marks.resize(std::min(column.marks.size(), column.numbers.size()));
            continue;
        }
        const std::uint32_t code = column.codes.back();
        column.codes.pop_back();
        if (code != missingCode && std::ranges::count(column.codes, code) == 0) {
            column.levels.pop_back();
        }
    }
    table.columns = std::move(columns);
    table.rowCount = last;
    table.hadTotalRow = true;
}

} // namespace fraudlens::reading
