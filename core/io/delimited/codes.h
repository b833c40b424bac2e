#pragma once

#include "core/io/delimited/tally.h"
#include "core/table/table.h"

#include <stop_token>

namespace fraudlens::reading {

/// Makes a category of a column that is named as a code, such as a merchant's id or a postcode,
/// if its values repeat. The size of such a number means nothing.
void readCodesAsCategory(Column& column, const std::stop_token& stop);

/// Under a code's name, a single V717 among the numbers is no stray.
[[nodiscard]] bool holdsCodes(const std::string& name, const CellTally& tally);

} // namespace fraudlens::reading
