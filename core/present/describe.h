#pragma once

#include "core/features/dataset.h"
#include "core/roles/findings.h"
#include "core/table/summary.h"

namespace fraudlens {

/// One for each column; empty unless it holds numbers.
[[nodiscard]] std::vector<NumberSummary> summarizeColumns(const Table& table);

/// What the models see of a column: "feature", "hour, weekday", or nothing.
[[nodiscard]] std::string useOf(const Dataset& data, const Column& column);

/// The table, its columns and the findings, for a terminal.
[[nodiscard]] std::string describeText(const Dataset& data);

/// One on each line.
[[nodiscard]] std::string findingsText(std::span<const Finding> findings);

} // namespace fraudlens
