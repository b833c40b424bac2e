#include "core/learn/xgboost/lent_cores.h"

#include "core/base/parallel.h"

#include <atomic>
#include <future>

namespace fraudlens::boosting {

void withLentCores(const std::function<void(const std::function<unsigned()>& cores)>& work) {
    std::atomic<unsigned> arrived = 0;
    std::packaged_task<void()> task([&] { work([&] { return arrived.load(); }); });
    const std::shared_future<void> done = task.get_future();
    parallelFor(threadCount(), [&](std::size_t) {
        if (arrived++ == 0) {
            task();
        } else {
            done.wait();
        }
    });
    done.get();
}

} // namespace fraudlens::boosting
