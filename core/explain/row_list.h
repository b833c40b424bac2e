#pragma once

#include "core/base/posix/output_file.h"
#include "core/metrics/threshold_curve.h"
#include "core/table/table.h"
#include "core/thresholds/outcomes.h"

#include <functional>
#include <stop_token>

namespace fraudlens {

/// Some rows of a table in some order, with their scores if they have any.
struct RowList {
    std::shared_ptr<const Table> table;
    std::vector<Row> rows;
    std::vector<double> scores; ///< In the order of `rows`, or empty; NaN where a row has none.
    /// For the labels and the history features; null for a file that is being scored.
    std::shared_ptr<const Dataset> data;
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

/// The tested rows of one outcome; or without one every row, the untested ones last.
[[nodiscard]] RowList listOf(const std::shared_ptr<const Dataset>& data, const Tuning& tuning,
                             const Policy& policy, std::optional<Outcome> outcome);
/// Of the rows that have a score.
[[nodiscard]] Confusion countsOf(const RowList& list, const Tuning& tuning, const Policy& policy);

/// The rows that pass `filter` (see RowQuery), in the given order.
[[nodiscard]] RowList arrange(const RowList& list, const std::string& filter, const RowOrder& order,
                              const std::stop_token& stop = {});

/// Each row's number from 1, its score if it has one, and every column of the table.
[[nodiscard]] std::vector<std::string> listHeader(const RowList& list);
[[nodiscard]] std::vector<std::string> listCells(const RowList& list, std::size_t place);

/// Gives the reasons of each of these rows.
using Reasoner =
    std::function<std::vector<std::string>(std::span<const Row>, const std::stop_token&)>;

/// With a reasoner, the first rows also get a column Why.
inline constexpr std::size_t mostRowsWithReasons = 10'000;
void writeList(const Destination& destination, const RowList& list, const Reasoner& reasoner = {},
               const std::stop_token& stop = {});

} // namespace fraudlens
