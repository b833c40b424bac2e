#pragma once

#include <cstddef>
#include <optional>

namespace fraudlens {

/// Input past one of these is refused by name.
struct ReadLimits {
    std::size_t rows = 50'000'000;
    std::size_t columns = 10'000;
    std::size_t cellBytes = std::size_t{1} << 20U;
    std::optional<std::size_t> memoryBytes; ///< Unset: the memory that is available.
};

} // namespace fraudlens
