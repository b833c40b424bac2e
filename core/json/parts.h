#pragma once
// The objects that several commands share.

#include "core/base/json_optional.h"
#include "core/thresholds/ranges.h"
#include "core/workflow/open_data.h"

#include <nlohmann/json.hpp>

namespace fraudlens {

using Json = nlohmann::ordered_json;

[[nodiscard]] std::string jsonText(const Json& json);

/// A count is a whole number unless rows are reweighted.
[[nodiscard]] Json countJson(double count);

[[nodiscard]] Json countsJson(const Estimate& estimate, std::optional<double> savings = {});
/// The name of the amount's column.
[[nodiscard]] Json amountJson(const Dataset& data);
[[nodiscard]] Json findingsJson(std::span<const Finding> findings);

/// The label, and the findings that bear on the results.
[[nodiscard]] Json decisionsJson(const OpenData& open, const SplitRule& rule);

} // namespace fraudlens
