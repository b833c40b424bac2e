#pragma once

#include "core/table/ambiguity.h"
#include "core/table/read_limits.h"
#include "core/table/table.h"

#include <span>

namespace fraudlens::reading {

/// One of a file's first records that are not blank.
struct HeadRecord {
    std::size_t offset = 0;
    std::size_t line = 0;           ///< From 0.
    std::vector<std::string> cells; ///< Untrimmed. None if the record has a fault.
    std::string fault;

    /// Empty cells past the width do no harm.
    [[nodiscard]] bool fits(std::size_t width) const;
    [[nodiscard]] std::size_t filled() const;
};

/// A file's first records, cut at one separator.
struct Head {
    char separator = ',';
    std::vector<HeadRecord> records;
    std::size_t width = 1; ///< The number of cells that prevails.
};

/// Cuts at the stated separator, or else at the one that gives the most regular table. The text
/// breaks off in the middle of the file unless it is `complete`.
[[nodiscard]] Head splitHead(std::string_view text, bool complete, std::optional<char> separator,
                             const ReadLimits& limits);

/// Where the table starts among a head's records. Those before it are a title.
struct TableStart {
    std::size_t record = 0;
    bool header = false;
    /// The rows that a header spans, from `record` on, and which of them holds the names.
    std::size_t headerRows = 1;
    std::size_t namesRow = 0;
};

[[nodiscard]] TableStart findStart(const Head& head, std::optional<bool> header,
                                   std::span<const ColumnSpec> expected);

/// Whether a cell, untrimmed, is a number or a date-time.
[[nodiscard]] bool isValue(std::string_view cell);

} // namespace fraudlens::reading
