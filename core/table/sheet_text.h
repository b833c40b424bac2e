#pragma once

#include <span>
#include <string>
#include <string_view>

namespace fraudlens {

/// Appends one cell, quoted where `separator` needs it.
void appendQuoted(std::string& out, std::string_view cell, char separator);

/// The same for a file that people open. Text that a spreadsheet would run as a
/// formula gets an apostrophe in front; a signed number is left as it is.
void appendCell(std::string& out, std::string_view cell, char separator = ',');

/// A cell without the apostrophe that `appendCell` gave it.
[[nodiscard]] std::string_view unguarded(std::string_view cell);

/// One line of such cells, with its line end. A tab gives text that pastes into a spreadsheet.
[[nodiscard]] std::string sheetLine(std::span<const std::string> cells, char separator = ',');

} // namespace fraudlens
