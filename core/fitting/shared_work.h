#pragma once

#include "core/base/cache.h"

#include <cstdint>
#include <map>
#include <mutex>

namespace fraudlens {

/// What the fits of one run have worked out, so that nothing is worked out twice.
class SharedWork {
public:
    /// `key` must stand for all that `make` depends on, so that it does not matter who asks first.
    template <class Value, class Make>
    [[nodiscard]] Value get(std::uint64_t key, const Make& make) {
        std::unique_lock lock(mutex_);
        const Cache& slot = slots_[key];
        lock.unlock();
        return slot.get<Value>(make);
    }

private:
    std::mutex mutex_;
    std::map<std::uint64_t, Cache> slots_;
};

} // namespace fraudlens
