#include "core/base/posix/machine.h"

#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

namespace fraudlens {
namespace {

constexpr std::size_t kibibyte = 1024;

/// The number after `key` in one of the kernel's files, or its first number if `key` is empty.
std::optional<std::size_t> kernelFigure(const std::filesystem::path& path,
                                        std::string_view key = {}) {
    std::ifstream file(path);
    std::string word;
    while (word != key && file >> word) {
    }
    long long figure = 0;
    return file >> figure && figure >= 0 ? std::optional<std::size_t>(figure) : std::nullopt;
}

std::size_t leftOf(std::size_t limit, std::size_t used) {
    return limit - std::min(limit, used);
}

/// The folders of this process's control group and of those above it, in either version's layout.
std::vector<std::filesystem::path> controlGroups(const std::string& controller) {
    std::vector<std::filesystem::path> folders;
    std::ifstream list("/proc/self/cgroup");
    for (std::string id, controllers, group;
         getline(getline(getline(list, id, ':'), controllers, ':'), group);) {
        if (controllers.empty() ||
            ("," + controllers + ",").find("," + controller + ",") != std::string::npos) {
            folders.push_back(std::filesystem::path("/sys/fs/cgroup") / controllers);
            for (const auto& part : std::filesystem::path(group).relative_path()) {
                folders.push_back(folders.back() / part);
            }
        }
    }
    return folders;
}

std::optional<std::size_t> containerMemory() {
    constexpr std::size_t unlimited = std::size_t{1} << 60U;
    std::optional<std::size_t> least;
    for (const std::filesystem::path& group : controlGroups("memory")) {
        for (const auto& [file, used] :
             {std::pair("memory.max", "anon"), {"memory.limit_in_bytes", "total_rss"}}) {
            if (const auto limit = kernelFigure(group / file); limit && *limit < unlimited) {
                least =
                    std::min(least.value_or(unlimited),
                             leftOf(*limit, kernelFigure(group / "memory.stat", used).value_or(0)));
            }
        }
    }
    return least;
}

} // namespace

std::size_t availableMemory() {
    std::size_t available = containerMemory().value_or(std::numeric_limits<std::size_t>::max());
    if (const auto free = kernelFigure("/proc/meminfo", "MemAvailable:")) {
        available = std::min(available, *free * kibibyte);
    }
    if (rlimit space{}; ::getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
        const std::size_t used = kernelFigure("/proc/self/status", "VmSize:").value_or(0);
        available = std::min(available, leftOf(space.rlim_cur, used * kibibyte));
    }
    return available;
}

std::optional<unsigned> containerProcessors() {
    std::optional<unsigned> least;
    for (const std::filesystem::path& group : controlGroups("cpu")) {
        std::size_t quota = 0;
        std::size_t period = 0;
        if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
            quota = kernelFigure(group / "cpu.cfs_quota_us").value_or(0);
            period = kernelFigure(group / "cpu.cfs_period_us").value_or(0);
        }
        if (quota > 0 && period > 0) {
            const auto processors = static_cast<unsigned>((quota + period - 1) / period);
            least = std::min(least.value_or(processors), processors);
        }
    }
    return least;
}

void failAllocationsPastContainerLimit() {
    rlimit data{};
    if (const auto left = containerMemory(); left && ::getrlimit(RLIMIT_DATA, &data) == 0) {
        const std::size_t used =
            kernelFigure("/proc/self/status", "VmData:").value_or(0) * kibibyte;
        data.rlim_cur = std::min<rlim_t>(data.rlim_cur, used + *left);
        ::setrlimit(RLIMIT_DATA, &data);
    }
}

void releaseFreedMemory() {
    ::malloc_trim(0);
}

} // namespace fraudlens
