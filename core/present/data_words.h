#pragma once

#include "core/workflow/open_data.h"

namespace fraudlens {

/// "284,807 rows · 492 frauds, 0.173%, 1 in 579 · 30 features".
[[nodiscard]] std::string dataHeadline(const Dataset& data);

/// "Label: Class = 1 · Amount: Amount · Time: Time".
[[nodiscard]] std::string rolesLine(const OpenData& open);

/// A line that names the label if it was guessed, else nothing.
[[nodiscard]] std::string guessedLabelText(const OpenData& open);

/// What a command says beside its result: a label that was guessed, and the findings that bear on
/// the result, each on a line.
[[nodiscard]] std::string decisionsText(const OpenData& open, const SplitRule& rule);

[[nodiscard]] bool isLabelGuessed(const OpenData& open);

/// A line that names the amount's column, if there is one.
[[nodiscard]] std::string amountText(const Dataset& data);

/// The findings that bear on a run's results.
[[nodiscard]] std::vector<Finding> bearingFindings(const OpenData& open, const SplitRule& rule);

} // namespace fraudlens
