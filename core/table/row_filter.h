#pragma once

#include "core/table/table.h"

#include <functional>
#include <stop_token>

namespace fraudlens {

using RowTest = std::function<bool(Row)>;

/// One test for each condition of a filter, as RowQuery describes it. They refer to the table.
[[nodiscard]] std::vector<RowTest> parseFilter(const Table& table, std::string_view filter,
                                               const std::stop_token& stop);

} // namespace fraudlens
