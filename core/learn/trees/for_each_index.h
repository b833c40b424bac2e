#pragma once

#include "core/base/error.h"

#include <algorithm>

namespace fraudlens::trees {

/// A tight loop from `begin` up to `end` that can be cancelled however long it is.
template <class Body>
[[gnu::always_inline]] inline void forEachIndex(std::size_t begin, std::size_t end,
                                                const std::stop_token& stop, Body body) {
    constexpr std::size_t betweenChecks = 4096;
    while (begin < end) {
        throwIfStopped(stop);
        for (const std::size_t pause = std::min(end, begin + betweenChecks); begin < pause;
             ++begin) {
            body(begin);
        }
    }
}

} // namespace fraudlens::trees
