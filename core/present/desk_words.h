#pragma once

// What a fraud desk asks: where a model works, and what it is worth.

#include "core/base/grid.h"
#include "core/explain/segments.h"
#include "core/workflow/setup.h"

namespace fraudlens {

/// A line for each segment that holds rows; `places` receives which those are.
[[nodiscard]] Grid segmentGrid(const Dataset& data, const Tuning& tuning, const Segments& segments,
                               const Policy& policy, std::vector<std::uint32_t>* places = nullptr);

/// Half as many reviews as the policy gives, as many, and twice as many.
[[nodiscard]] Grid budgetGrid(const Comparison& comparison, const Standing& chosen,
                              const Policy& policy, const ReportDetails& details = {});
/// Against the current practice, or else against reviewing the largest amounts.
[[nodiscard]] std::string gainSentence(const Comparison& comparison, const Setup& setup,
                                       const Policy& policy);
/// " USD", or nothing where neither the analyst nor the data says.
[[nodiscard]] std::string currencySuffix(const Dataset& data, const ReportDetails& details = {});

} // namespace fraudlens
