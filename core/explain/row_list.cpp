#include "core/explain/row_list.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/fitting/encode.h"
#include "core/io/row_writer.h"
#include "core/table/distinct.h"
#include "core/table/row_query.h"

#include <algorithm>

namespace fraudlens {

RowList listOf(std::shared_ptr<const Table> table, std::span<const ScoredRow> ranked) {
    RowList list{.table = std::move(table)};
    for (const ScoredRow& row : ranked) {
        list.rows.push_back(row.row);
        list.scores.push_back(row.score);
    }
    return list;
}

RowList listOf(std::shared_ptr<const Table> table) {
    std::vector<Row> rows = firstRows(table->rowCount);
    return {std::move(table), std::move(rows)};
}

RowList arrange(const RowList& list, const std::string& filter, const RowOrder& order,
                const std::stop_token& stop) {
    const bool byColumn = order.key == RowOrder::Key::Column;
    RowList arranged{
        .table = list.table,
        .rows = queryRows(*list.table,
                          {.filter = filter,
                           .sortColumn = byColumn ? std::optional(order.column) : std::nullopt,
                           .descending = order.descending,
                           .among = list.rows},
                          stop)};
    if (order.key == RowOrder::Key::File) {
        std::ranges::sort(arranged.rows);
    }
    // The list comes highest score first.
    if (!byColumn && order.descending == (order.key == RowOrder::Key::File)) {
        std::ranges::reverse(arranged.rows);
    }
    if (!list.scores.empty()) {
        std::vector<double> scoreOfRow(list.table->rowCount);
        for (std::size_t place = 0; place < list.rows.size(); ++place) {
            scoreOfRow[list.rows[place]] = list.scores[place];
        }
        std::ranges::transform(arranged.rows, std::back_inserter(arranged.scores),
                               [&](Row row) { return scoreOfRow[row]; });
    }
    return arranged;
}

std::vector<std::string> listHeader(const RowList& list) {
    std::vector<std::string> header{"Row"};
    if (!list.scores.empty()) {
        header.emplace_back("Score");
    }
    std::ranges::transform(list.table->columns, std::back_inserter(header), &Column::name);
    return header;
}

std::vector<std::string> listCells(const RowList& list, std::size_t place) {
    const Row row = list.rows[place];
    std::vector<std::string> cells{std::to_string(row + 1)};
    if (!list.scores.empty()) {
        cells.push_back(formatExact(list.scores[place]));
    }
    for (const Column& column : list.table->columns) {
        cells.push_back(column.text(row));
    }
    return cells;
}

void writeList(const Destination& destination, const RowList& list, const std::stop_token& stop) {
    const std::unique_ptr<RowWriter> writer = makeRowWriter(destination);
    writer->row(listHeader(list));
    forEachRow(list.rows.size(), stop, [&](Row place) { writer->row(listCells(list, place)); });
    writer->commit();
}

} // namespace fraudlens
