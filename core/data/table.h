#pragma once

#include "core/base/row.h"

#include <cstddef>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fraudlens {

enum class ColumnKind { Number, Category, DateTime, Text };

inline constexpr std::uint32_t missingCode = std::numeric_limits<std::uint32_t>::max();

struct Column {
    std::string name;
    ColumnKind kind = ColumnKind::Number;
    /// For numbers, and for date-times as seconds since 1970. Missing and infinite cells are NaN.
    std::vector<double> numbers;
    /// For categories and text: each row's index into `levels`, or `missingCode`.
    std::vector<std::uint32_t> codes;
    std::vector<std::string> levels;
    std::size_t missing = 0;

    /// A cell for display; empty when it is missing.
    [[nodiscard]] std::string text(Row row) const;
};

/// A file as it was read.
struct Table {
    std::string name;           ///< For titles and messages.
    std::filesystem::path path; ///< Empty for a table that came from no file.
    std::size_t rowCount = 0;
    std::vector<Column> columns;

    /// The column of exactly this name, or else the only one that differs in letter case alone.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view column) const;
};

} // namespace fraudlens
