#pragma once

#include "core/table/row_filter.h"

#include <stop_token>

namespace fraudlens {

struct RowQuery {
    std::string filter; ///< A condition, as `rowsWhere` takes it.
    std::optional<std::size_t> sortColumn;
    bool descending = false;
    std::optional<std::vector<Row>> among; ///< Unset: every row.
    const FilterScope* scope = nullptr; ///< For a filter that names more than the table's columns.
};

/// The matching rows. Missing cells sort last, and ties keep their order. A condition that makes
/// no sense is an InputError.
[[nodiscard]] std::vector<Row> queryRows(const Table& table, const RowQuery& query,
                                         std::stop_token stop = {});

} // namespace fraudlens
