#pragma once

#include "core/splits/validation.h"

namespace fraudlens {

/// Train on a window, leave a gap, test on the next, and roll on by the test's length.
[[nodiscard]] std::vector<Split> timeWindows(const Dataset& data, const Validation& validation,
                                             const std::stop_token& stop);

/// The fewest whole weeks at which every window holds enough rows of each class, if any.
[[nodiscard]] std::optional<WindowDays> fittingWindowDays(const Dataset& data,
                                                          const Validation& validation);

struct TimeVerdict {
    std::optional<WindowDays> days; ///< Present when validation by time is the default.
    std::string reason;
};

[[nodiscard]] TimeVerdict judgeTimeValidation(const Dataset& data, const Validation& validation);

[[nodiscard]] std::string describeWindows(const Dataset& data, const Validation& validation,
                                          std::span<const Split> splits);

/// A value of the time column as a date, or as "day 3".
[[nodiscard]] std::string formatTime(const Dataset& data, double time);

/// Reads a date such as 2018-07-25, or a value of a numeric time column.
[[nodiscard]] double parseStart(const Dataset& data, const std::string& text);

/// The reverse of parseStart.
[[nodiscard]] std::string startText(const Dataset& data, double start);

/// Throws unless the rows can be placed on days; `purpose` begins the message.
void requireDays(const Dataset& data, std::string_view purpose);

} // namespace fraudlens
