#pragma once
// Help for someone who is typing an expression.

#include "core/table/expression.h"

namespace fraudlens {

struct Completion {
    std::size_t start = 0; ///< A choice replaces the bytes from here to the cursor.
    std::vector<std::string> choices;
};

/// The values, names, functions and key words that may go on from the text before the cursor.
[[nodiscard]] Completion completionAt(const FilterScope& scope, std::string_view beforeCursor);

/// Points out the values that are looked for where no row has them, as with a slip of the finger:
/// `country is never "DR".` Empty if there are none.
[[nodiscard]] std::string unheldValues(const FilterScope& scope, const Expression& expression,
                                       const std::stop_token& stop = {});

} // namespace fraudlens
