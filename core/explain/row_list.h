#pragma once

#include "core/base/output_file.h"
#include "core/metrics/threshold_curve.h"
#include "core/table/table.h"

#include <stop_token>

namespace fraudlens {

/// Some rows of a table in some order, with their scores if they have any.
struct RowList {
    std::shared_ptr<const Table> table;
    std::vector<Row> rows;
    std::vector<double> scores; ///< In the order of `rows`, or empty.
};

struct RowOrder {
    enum class Key { File, Score, Column };

    Key key = Key::File;
    std::size_t column = 0;
    bool descending = false;

    bool operator==(const RowOrder&) const = default;
};

/// `ranked` stands highest score first.
[[nodiscard]] RowList listOf(std::shared_ptr<const Table> table, std::span<const ScoredRow> ranked);

/// Every row of a table, without scores.
[[nodiscard]] RowList listOf(std::shared_ptr<const Table> table);

/// The rows that pass `filter` (see RowQuery), in the given order.
[[nodiscard]] RowList arrange(const RowList& list, const std::string& filter, const RowOrder& order,
                              const std::stop_token& stop = {});

/// Each row's number from 1, its score if it has one, and every column of the table.
[[nodiscard]] std::vector<std::string> listHeader(const RowList& list);
[[nodiscard]] std::vector<std::string> listCells(const RowList& list, std::size_t place);

void writeList(const Destination& destination, const RowList& list,
               const std::stop_token& stop = {});

} // namespace fraudlens
