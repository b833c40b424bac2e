#pragma once

#include "core/io/delimited/scan.h"
#include "core/table/table.h"

namespace fraudlens::reading {

/// Whether a file's last line is a spreadsheet's row of sums: it starts with a word such as
/// "Total", and in some column holds the sum of the rows above.
[[nodiscard]] bool isTotalRow(const ReadJob& job, std::string_view lastLine);

/// Removes the sparse columns beyond an empty one with no name, where a sheet had notes.
void dropSideNotes(Table& table);

} // namespace fraudlens::reading
