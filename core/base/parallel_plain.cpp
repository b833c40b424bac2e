// The packaged oneTBB gives the thread sanitizer false reports, so that preset uses this instead.
#ifdef FRAUDLENS_PLAIN_THREADS

#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace fraudlens {
namespace {
thread_local unsigned threadLimit = 0;
} // namespace

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::once_flag firstFailure;
    const auto work = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                body(index);
            }
        } catch (...) {
            next = count;
            std::call_once(firstFailure, [&] { failure = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> workers;
        while (workers.size() + 1 < std::min<std::size_t>(threadCount(), count)) {
            workers.emplace_back([&] { withThreads(1, work); });
        }
        work();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void runIsolated(const std::function<void()>& work) {
    work();
}

void withThreads(unsigned threads, const std::function<void()>& work) {
    struct Restore {
        unsigned limit;
        ~Restore() { threadLimit = limit; }
    } const restore{std::exchange(threadLimit, threads)};
    work();
}

unsigned threadCount() {
    return threadLimit != 0 ? threadLimit : std::max(1U, std::thread::hardware_concurrency());
}

} // namespace fraudlens

#endif
