#pragma once

// What a fraud desk asks: where a model works, how it stands against a rule, and what it is worth.

#include "core/base/grid.h"
#include "core/explain/segments.h"
#include "core/workflow/setup.h"

namespace fraudlens {

/// A line for each segment that holds rows; `places` receives which those are.
[[nodiscard]] Grid segmentGrid(const Dataset& data, const TestedRows& tested,
                               const Segments& segments, const Policy& policy,
                               std::vector<std::uint32_t>* places = nullptr);

/// The chosen model, or if that is a rule the best that is none; null without one.
[[nodiscard]] const Standing* modelBesideRules(const Comparison& comparison, const Setup& setup);
/// At as many alerts as the rule raises.
[[nodiscard]] Duel duelWithRule(const Comparison& comparison, const Standing& model,
                                const Standing& rule);

/// For each rule: what it catches, and what the model does with as many alerts.
[[nodiscard]] std::vector<std::string> ruleSentences(const Comparison& comparison,
                                                     const Setup& setup);

/// Half as many alerts as the threshold gives, as many, and twice as many.
[[nodiscard]] Grid budgetGrid(const Comparison& comparison, const Standing& chosen,
                              const Policy& policy);
/// Against the current practice, or else against reviewing the largest amounts.
[[nodiscard]] std::string gainSentence(const Comparison& comparison, const Setup& setup,
                                       const Policy& policy);
/// " USD", or nothing where the data does not say.
[[nodiscard]] std::string currencySuffix(const Dataset& data);

} // namespace fraudlens
