#pragma once

#include "core/learn/input.h"
#include "core/learn/models/rules/condition.h"

namespace fraudlens::rules {

/// A condition in terms of the user's own column.
struct Phrase {
    std::string text;
    std::string sql; ///< True for exactly the rows where the condition holds. Safe inside AND.
};

[[nodiscard]] Phrase phraseOf(const Condition& condition, const Input& input);

} // namespace fraudlens::rules
