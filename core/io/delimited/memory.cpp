#include "core/io/delimited/memory.h"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

namespace fraudlens::reading {
namespace {

/// The number after `key` in one of the kernel's files, or its first number if `key` is empty.
std::optional<std::size_t> kernelFigure(const char* path, std::string_view key = {}) {
    std::ifstream file(path);
    std::string word;
    while (word != key && file >> word) {
    }
    std::size_t figure = 0;
    return file >> figure ? std::optional(figure) : std::nullopt;
}

std::size_t leftOf(std::size_t limit, std::size_t used) {
    return limit - std::min(limit, used);
}

} // namespace

std::size_t availableMemory() {
    constexpr std::size_t kibibyte = 1024;
    std::size_t available = std::numeric_limits<std::size_t>::max();
    if (const auto free = kernelFigure("/proc/meminfo", "MemAvailable:")) {
        available = *free * kibibyte;
    }
    if (const auto limit = kernelFigure("/sys/fs/cgroup/memory.max")) {
        const std::size_t used = kernelFigure("/sys/fs/cgroup/memory.stat", "anon").value_or(0);
        available = std::min(available, leftOf(*limit, used));
    }
    if (rlimit space{}; ::getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
        const std::size_t used = kernelFigure("/proc/self/status", "VmSize:").value_or(0);
        available = std::min(available, leftOf(space.rlim_cur, used * kibibyte));
    }
    return available;
}

} // namespace fraudlens::reading
