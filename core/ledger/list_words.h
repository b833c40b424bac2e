#pragma once
// A list's own word: which of its lines are positives, and when each was reported.

#include "core/table/table.h"

namespace fraudlens {

/// Sets the rule's verdict: a column of yes and no for fraud, or of reasons of which some say
/// fraud. Won or lost is no verdict.
void settleVerdict(const Table& list, ListRule& rule);

/// For a value of that column.
[[nodiscard]] bool saysFraud(const std::string& value);

/// The earliest date on which the outcome was reported: never a deadline, or the payment's own
/// date. `paidAt` gives each line's payment's time, NaN where it is unknown; it may be empty.
[[nodiscard]] std::string reportDateOf(const Table& list, std::span<const double> paidAt);

} // namespace fraudlens
