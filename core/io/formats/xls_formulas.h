#pragma once

#include "core/io/formats/sheet.h"

namespace fraudlens::reading {

/// FreeXL passes over formulas and truth values. This adds them from the workbook's own records.
void addXlsFormulas(const std::string& path, std::span<Sheet> sheets, const TextSpool& spool);

} // namespace fraudlens::reading
