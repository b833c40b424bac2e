#pragma once

#include "core/base/parallel.h"

#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

namespace fraudlens {

/// Memoisation: values derived from an immutable owner, one of each type, built on first use by any
/// thread.
class Cache {
public:
    /// If `build` throws, as it does on cancel, the next caller builds again.
    template <class Value, class Build>
    const Value& get(const Build& build) const {
        Slot& slot = slotFor(typeid(Value));
        const std::scoped_lock lock(slot.building);
        if (!slot.value) {
            runIsolated([&] { slot.value = std::make_shared<const Value>(build()); });
        }
        return *static_cast<const Value*>(slot.value.get());
    }

private:
    struct Slot {
        std::mutex building;
        std::shared_ptr<const void> value;
    };

    Slot& slotFor(std::type_index type) const {
        const std::scoped_lock lock(mutex_);
        return slots_[type];
    }

    mutable std::mutex mutex_;
    mutable std::map<std::type_index, Slot> slots_;
};

} // namespace fraudlens
