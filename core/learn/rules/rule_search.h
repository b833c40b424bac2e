#pragma once

#include "core/learn/contract/learner.h"
#include "core/learn/rules/condition.h"

namespace fraudlens::rules {

struct Limits {
    std::size_t rules = 0;
    std::size_t conditions = 0;
};

/// Finds one rule at a time, each among the rows that the earlier ones left.
[[nodiscard]] std::vector<std::vector<Condition>>
findRules(const TrainingView& view, const Limits& limits, const std::stop_token& stop);

} // namespace fraudlens::rules
