#ifndef FRAUDLENS_PLAIN_THREADS

#include "core/base/parallel.h"
#include "core/base/posix/machine.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <optional>

namespace fraudlens {

namespace {

unsigned usableCores() {
    static const unsigned cores =
        std::min(static_cast<unsigned>(tbb::info::default_concurrency()),
                 containerProcessors().value_or(std::numeric_limits<unsigned>::max()));
    return cores;
}

} // namespace

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
    // Without its own context, an outer loop's failure would end this one early and silently.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, count, body, tbb::simple_partitioner(), context);
}

void runIsolated(const std::function<void()>& work) {
    tbb::this_task_arena::isolate(work);
}

void withThreads(unsigned threads, const std::function<void()>& work) {
    const int cores = tbb::info::default_concurrency();
    const int wanted = static_cast<int>(threads == 0 ? usableCores() : threads);
    std::optional<tbb::global_control> beyondCores;
    if (wanted > cores) {
        beyondCores.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
    tbb::task_arena(wanted).execute(work);
}

unsigned threadCount() {
    return static_cast<unsigned>(tbb::this_task_arena::max_concurrency());
}

} // namespace fraudlens

#endif
