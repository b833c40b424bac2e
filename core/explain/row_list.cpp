#include "core/explain/row_list.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/features/feature_terms.h"
#include "core/fitting/encode.h"
#include "core/io/row_writer.h"
#include "core/table/distinct.h"
#include "core/table/row_query.h"

#include <algorithm>
#include <cmath>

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

RowList listOf(const std::shared_ptr<const Dataset>& data, const Tuning& tuning,
               const Policy& policy, std::optional<Outcome> outcome) {
    RowList list = outcome ? listOf(data->table, rowsWithOutcome(*data, tuning, policy, *outcome))
                           : listOf(data->table, tuning.tested->ranked);
    list.data = data;
    std::vector<bool> listed(outcome ? 0 : data->table->rowCount);
    for (const Row row : std::span(list.rows).first(outcome ? 0 : list.rows.size())) {
        listed[row] = true;
    }
    for (Row row = 0; row < listed.size(); ++row) {
        if (!listed[row]) {
            list.rows.push_back(row);
            list.scores.push_back(std::nan(""));
        }
    }
    return list;
}

Confusion countsOf(const RowList& list, const Tuning& tuning, const Policy& policy) {
    Confusion counts{.negativeWeight = tuning.curve.negativeWeight()};
    for (std::size_t place = 0; place < list.scores.size(); ++place) {
        if (!std::isnan(list.scores[place])) {
            counts.add(list.data->labels[list.rows[place]] != 0,
                       tuning.decide(policy, {list.scores[place], list.rows[place]}), 0);
        }
    }
    return counts;
}

RowList arrange(const RowList& list, const std::string& filter, const RowOrder& order,
                const std::stop_token& stop) {
    const bool byColumn = order.key == RowOrder::Key::Column;
    const FilterScope scope = list.data ? scopeOf(*list.data) : FilterScope{*list.table};
    RowList arranged{
        .table = list.table,
        .rows = queryRows(*list.table,
                          {.filter = filter,
                           .sortColumn = byColumn ? std::optional(order.column) : std::nullopt,
                           .descending = order.descending,
                           .among = list.rows,
                           .scope = &scope},
                          stop),
        .data = list.data};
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
    std::vector<std::string> cells{std::to_string(list.table->lineOf(row) + 1)};
    if (!list.scores.empty()) {
        cells.push_back(std::isnan(list.scores[place]) ? "" : formatExact(list.scores[place]));
    }
    for (const Column& column : list.table->columns) {
        cells.push_back(column.text(row));
    }
    return cells;
}

void writeList(const Destination& destination, const RowList& list, const Reasoner& reasoner,
               const std::stop_token& stop) {
    const std::unique_ptr<RowWriter> writer = makeRowWriter(destination);
    const std::vector<std::string> reasons =
        reasoner
            ? reasoner(std::span(list.rows).first(std::min(list.rows.size(), mostRowsWithReasons)),
                       stop)
            : std::vector<std::string>();
    const auto write = [&](std::vector<std::string> cells, const std::string& why) {
        if (reasoner) {
            cells.insert(cells.begin() + (list.scores.empty() ? 1 : 2), why);
        }
        writer->row(cells);
    };
    write(listHeader(list), "Why");
    forEachRow(list.rows.size(), stop, [&](Row place) {
        write(listCells(list, place), place < reasons.size() ? reasons[place] : "");
    });
    writer->commit();
}

} // namespace fraudlens
