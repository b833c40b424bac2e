#pragma once

#include "core/table/table.h"

namespace fraudlens::reading {

/// Removes a spreadsheet's last row of sums: one that starts with a word such as "Total" and in
/// some column holds the sum of the rows above.
void dropTotalRow(Table& table);

/// Removes the sparse columns beyond an empty one with no name, where a sheet had notes.
void dropSideNotes(Table& table);

} // namespace fraudlens::reading
