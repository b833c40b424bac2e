#pragma once

#include <cstddef>
#include <optional>

namespace fraudlens {

/// The bytes that this process can still take: the least of what the machine, its container and
/// its own address-space limit leave.
[[nodiscard]] std::size_t availableMemory();

/// How many processors' time its container allows this process, if it sets a limit.
[[nodiscard]] std::optional<unsigned> containerProcessors();

/// A container kills a process that passes its memory limit. After this, the allocation fails
/// instead, and that can be reported.
void failAllocationsPastContainerLimit();

/// The allocator keeps what a thread has freed for that thread. This hands it back to the system.
void releaseFreedMemory();

} // namespace fraudlens
