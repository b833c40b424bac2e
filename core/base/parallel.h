#pragma once

#include <cstddef>
#include <functional>

namespace fraudlens {

/// Calls `body(0)` … `body(count - 1)` on the worker threads and rethrows the first exception.
/// Loops may nest. A thread that waits for an inner loop runs other bodies meanwhile, so a body
/// must not hold a lock or thread-local scratch space across one.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body);

/// Runs `work` so that its waiting threads take no outside work. It may then hold a lock.
void runIsolated(const std::function<void()>& work);

/// Runs `work` with its parallel loops limited to `threads`; 0 means every core.
void withThreads(unsigned threads, const std::function<void()>& work);

/// How many threads a parallel loop started here may use.
[[nodiscard]] unsigned threadCount();

} // namespace fraudlens
