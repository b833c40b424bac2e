#include "core/io/delimited/total_row.h"

#include "core/table/cell_values.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fraudlens::reading {
namespace {

bool endsInItsSum(const ColumnBuilder& read) {
    const std::span<const double> numbers = read.numbers();
    // With one term, any flag that is set again would pass for a sum.
    if (std::ranges::count_if(numbers, [](double value) { return std::abs(value) > 0; }) < 3) {
        return false;
    }
    double sum = 0;
    for (const double value : numbers.first(numbers.size() - 1)) {
        sum += std::isnan(value) ? 0 : value;
    }
    return sum != 0 && std::abs(sum - numbers.back()) <= 1e-6 * std::abs(sum);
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

bool isTotalRow(const ReadJob& job, std::string_view lastLine) {
    CellSplitter splitter(lastLine, job.layout.separator);
    std::vector<std::string_view> cells;
    try {
        splitter.record(cells);
    } catch (const LineFault&) {
        // It is only the end of a record with a line break in a cell.
        return false;
    }
    if (!NameWords(std::string(cells.front())).is(hint::totalRow)) {
        return false;
    }
    ReadJob unreported = job;
    unreported.progress = {};
    cells.resize(job.layout.names.size());
    std::vector<ColumnPlan> firstColumn(cells.size(),
                                        {.kind = ColumnKind::Category, .skipped = true});
    firstColumn.front().skipped = false;
    // A shop of that name has other rows.
    const FileScan names = scanFile(unreported, firstColumn, Keep::Values);
    const std::vector<std::uint32_t>& codes = names.columns.front().column().codes;
    if (codes.empty() || std::ranges::count(codes, codes.back()) > 1) {
        return false;
    }
    return std::ranges::any_of(std::array{false, true}, [&](bool decimalComma) {
        std::vector<ColumnPlan> plans(cells.size(),
                                      {.kind = ColumnKind::Number, .second = decimalComma});
        for (std::size_t column = 0; column < cells.size(); ++column) {
            plans[column].skipped = !readNumber(trimmed(cells[column])).any();
        }
        return std::ranges::any_of(scanFile(unreported, plans, Keep::Values).columns, endsInItsSum);
    });
}

} // namespace fraudlens::reading
