#pragma once

#include <sys/mman.h>

#include <memory>
#include <vector>

namespace fraudlens {

/// For arrays that are read out of order: in long tables nearly every such read is on another page.
/// Only a hint, and only for memory not yet touched; nothing changes if the system declines.
inline void preferHugePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t hugePage = std::size_t{2} << 20U;
    if (std::align(hugePage, hugePage, start, bytes) != nullptr) {
        madvise(start, bytes / hugePage * hugePage, MADV_HUGEPAGE);
    }
#endif
}

template <class Value>
void resizeOnHugePages(std::vector<Value>& values, std::size_t size, Value fill = {}) {
    values.reserve(size);
    preferHugePages(values.data(), size * sizeof(Value));
    values.resize(size, fill);
}

} // namespace fraudlens
