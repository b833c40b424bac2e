#pragma once

#include "core/learn/contract/input.h"
#include "core/learn/rules/condition.h"

namespace fraudlens::rules {

/// A condition in terms of the user's own column.
struct Phrase {
    std::string text;
    std::string sql; ///< True for exactly the rows where the condition holds. Safe inside AND.
};

/// `inputs` describes every column. The text mentions a missing number only where training met
/// one; the SQL always provides for it.
[[nodiscard]] Phrase phraseOf(const Condition& condition, std::span<const Input> inputs);

} // namespace fraudlens::rules
