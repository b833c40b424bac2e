#pragma once

// The kept rules, and how each stands against a model.

#include "core/base/grid.h"
#include "core/explain/segments.h"
#include "core/workflow/setup.h"

namespace fraudlens {

/// The chosen model, or if that is a rule the best that is none; null without one.
[[nodiscard]] const Standing* modelBesideRules(const Comparison& comparison, const Setup& setup);
/// At as many alerts as the rule raises.
[[nodiscard]] Duel duelWithRule(const Comparison& comparison, const Standing& model,
                                const Standing& rule);

/// A line for each rule of the setup, in order: what it catches, and what the model does with as
/// many alerts. One without results has no figures. Empty without rules; `comparison` may be null.
[[nodiscard]] Grid ruleGrid(const Comparison* comparison, const Setup& setup);

/// Which model that table's last columns are of, and which of its figures flatter.
[[nodiscard]] std::string ruleFootnote(const Comparison& comparison, const Setup& setup);

/// A line for each rule of the policy: what it adds to the chosen model and the other rules. Empty
/// without such rules; `comparison` may be null.
[[nodiscard]] Grid policyRuleGrid(const Comparison* comparison, const Setup& setup);
[[nodiscard]] std::string policyRuleFootnote(const Comparison& comparison, const Setup& setup);

} // namespace fraudlens
