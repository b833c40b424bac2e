#pragma once

#include "core/features/dataset.h"
#include "core/metrics/policy.h"

#include <algorithm>
#include <span>

namespace fraudlens {

/// A rule that decides, beside a model or in its place.
struct PolicyRule {
    Decision action = Decision::Review;
    std::string condition;
    std::string name; ///< May be empty.

    [[nodiscard]] const std::string& shownName() const { return name.empty() ? condition : name; }

    bool operator==(const PolicyRule&) const = default;
};

/// A fault in a rule is an InputError that names it.
[[nodiscard]] Rulings rulingsOf(const Dataset& data, std::span<const PolicyRule> rules);

/// Holds where the rules raise an alert by themselves. Empty if none of them can.
[[nodiscard]] std::string alertCondition(std::span<const PolicyRule> rules);

[[nodiscard]] inline bool anyRuleDoes(std::span<const PolicyRule> rules, Decision action) {
    return std::ranges::count(rules, action, &PolicyRule::action) > 0;
}

} // namespace fraudlens
