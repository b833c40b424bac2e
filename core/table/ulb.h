#pragma once

#include <string>

namespace fraudlens {

/// The layout of the ULB card data: Time, V1 … V28, Amount, Class.
inline constexpr std::size_t ulbColumns = 31;

[[nodiscard]] inline std::string ulbName(std::size_t column) {
    if (column == 0) {
        return "Time";
    }
    if (column >= ulbColumns - 2) {
        return column == ulbColumns - 2 ? "Amount" : "Class";
    }
    return "V" + std::to_string(column);
}

} // namespace fraudlens
