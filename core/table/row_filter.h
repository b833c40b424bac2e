#pragma once

#include "core/base/error.h"
#include "core/table/table.h"

#include <functional>
#include <map>
#include <stop_token>

namespace fraudlens {

using RowTest = std::function<bool(Row)>;

/// A fault in a filter, with the bytes that it is about.
class FilterError : public InputError {
public:
    FilterError(const std::string& message, std::size_t first, std::size_t bytes)
        : InputError(message), start(first), length(bytes) {}

    std::size_t start;
    std::size_t length;
};

/// What the names in a filter refer to. The test refers to these tables.
struct FilterScope {
    const Table& table;
    const Table* derived = nullptr;
    /// Whether a plain word, which any cell may hold, is a condition.
    bool words = true;
    /// Columns that may not be named, each with the reason.
    std::map<std::string, std::string> barred;
};

/// Reads the language that RowQuery describes.
[[nodiscard]] RowTest parseFilter(const FilterScope& scope, std::string_view filter,
                                  const std::stop_token& stop = {});

/// A condition on one of the table's own columns, to show how one is written.
[[nodiscard]] std::string exampleCondition(const Table& table);

} // namespace fraudlens
