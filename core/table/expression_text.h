#pragma once

#include "core/table/expression.h"

namespace fraudlens {

/// With every name and value in its marks, a text reads back to the same values whatever the cells
/// hold, so that is how it is stored.
enum class Quoting { WhereNeeded, Always };

/// What `parseValue` reads back.
[[nodiscard]] std::string textOf(const Expression& expression,
                                 Quoting quoting = Quoting::WhereNeeded);

/// For a reader: "amount ÷ credit limit", "the domain of email is mail.de".
[[nodiscard]] std::string wordsOf(const Expression& expression);

} // namespace fraudlens
