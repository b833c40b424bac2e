#pragma once

#include <compare>
#include <cstddef>

namespace fraudlens {

/// A test of one matrix column.
struct Condition {
    std::size_t column = 0;
    bool below = false; ///< Otherwise the value must be at least the cut.
    double cut = 0;

    [[nodiscard]] bool holds(double value) const { return (value < cut) == below; }

    auto operator<=>(const Condition&) const = default;
};

} // namespace fraudlens
