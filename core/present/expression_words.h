#pragma once
// What an expression gives, said while it is typed. A fault in it is a FilterError.

#include "core/features/dataset.h"

namespace fraudlens {

struct ExpressionPreview {
    std::string result; ///< "1,204 rows, 38 frauds (3.2%)".
    std::string doubt;  ///< Values that no row holds; mostly empty.
};

[[nodiscard]] ExpressionPreview previewCondition(const Dataset& data, const FilterScope& scope,
                                                 std::string_view condition,
                                                 const std::stop_token& stop = {});

/// Its words, and its first values.
[[nodiscard]] ExpressionPreview previewFormula(const FilterScope& scope, std::string_view formula,
                                               const std::stop_token& stop = {});

} // namespace fraudlens
