#pragma once

#include "core/learn/contract/input.h"
#include "core/learn/rules/condition.h"

namespace fraudlens::rules {

/// A condition in terms of the user's own column. `inputs` describes every column. It mentions a
/// missing number only where training met one.
[[nodiscard]] std::string phraseOf(const Condition& condition, std::span<const Input> inputs);

} // namespace fraudlens::rules
