#pragma once

#include "core/io/delimited/byte_source.h"
#include "core/table/ambiguity.h"
#include "core/table/read_limits.h"
#include "core/table/table.h"

#include <span>

namespace fraudlens::reading {

/// How a file is laid out, as its first lines show: dialect sniffing.
struct Layout {
    std::string encoding;
    char separator = ',';
    bool hadByteOrderMark = false;
    std::size_t titleLines = 0; ///< With any further rows of the header.
    std::string headerLine;     ///< Its text, without the line end.
    std::string
        totalLine; ///< A last row of sums, which is passed over. Set once the file is scanned.
    std::vector<std::string> headerCells; ///< None when there is no header.
    std::vector<std::string> names;       ///< No two are the same, and none is empty.
    std::vector<bool> unnamed;
    std::size_t dataOffset = 0; ///< Where the rows start in the text.
    std::size_t dataLine = 1;
    std::vector<std::vector<std::string>> sample; ///< For each column, its first cells, trimmed.
    std::vector<std::string> preview;
};

/// `expected` names the columns that the caller looks for, if it knows them.
[[nodiscard]] Layout findLayout(const ByteSource& source, const ReadOptions& options,
                                const ReadLimits& limits, std::span<const ColumnSpec> expected);

} // namespace fraudlens::reading
