#pragma once

#include "core/table/cell_values.h"
#include "core/table/table.h"

#include <span>
#include <stop_token>

namespace fraudlens::reading {

/// How a column's filled cells fare as numbers, or as date-times.
struct CellTally {
    std::size_t alike = 0; ///< The same value under both conventions.
    std::size_t onlyFirst = 0;
    std::size_t onlySecond = 0;
    std::size_t ambiguous = 0; ///< Another value under each.
    std::size_t words = 0;     ///< No value under either.
    std::size_t codes = 0;     ///< Words such as V717.
    std::size_t digitStrings = 0;
    std::size_t addresses = 0;          ///< Such as 192.168.100.200, which could also be a number.
    std::vector<std::string> someWords; ///< The first few that differ.
    StrayCell firstAmbiguous;

    void add(const Readings& readings, std::string_view cell, std::size_t line,
             std::size_t times = 1);
    void add(const CellTally& later, std::size_t firstLine);

    [[nodiscard]] std::size_t values() const {
        return alike + ambiguous + std::max(onlyFirst, onlySecond);
    }
    [[nodiscard]] bool dependsOnConvention() const {
        return onlyFirst + onlySecond + ambiguous > 0;
    }

    /// Whether the column is of the tallied kind, given its values or at least its distinct ones.
    [[nodiscard]] bool fits(std::span<const double> numbers) const;
};

/// What some cells hold: numbers, date-times or else categories.
struct CellsVerdict {
    ColumnKind kind = ColumnKind::Category;
    CellTally tally;
    bool mostlyNumbers = false; ///< Of a category.
};

/// `counts` says how often each of `cells` occurs; once, if it is empty.
[[nodiscard]] CellsVerdict judgeCells(std::span<const std::string> cells,
                                      std::span<const std::uint32_t> counts = {},
                                      std::stop_token stop = {});

} // namespace fraudlens::reading
