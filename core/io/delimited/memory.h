#pragma once

#include <cstddef>

namespace fraudlens::reading {

/// The bytes that this process can still take: the least of what the machine, its container and
/// its own address-space limit leave.
[[nodiscard]] std::size_t availableMemory();

} // namespace fraudlens::reading
