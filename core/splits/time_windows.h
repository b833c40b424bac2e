#pragma once

#include "core/splits/split.h"
#include "core/splits/validation.h"

namespace fraudlens {

/// Train on a window, leave a gap, test on the next, and roll on by the test's length.
[[nodiscard]] std::vector<Split> windowSplits(const Dataset& data, const SplitRule& rule,
                                              const std::stop_token& stop);

/// The rows of a span, ascending.
[[nodiscard]] std::vector<Row> rowsWithin(const Dataset& data, TimeSpan span);

/// Reads a date such as 2018-07-25, or a value of a numeric time column.
[[nodiscard]] double parseStart(const Dataset& data, const std::string& text);
/// The reverse of parseStart.
[[nodiscard]] std::string startText(const Dataset& data, double start);

} // namespace fraudlens
