#pragma once

#include <string>
#include <string_view>

namespace fraudlens {

/// A file that lives in memory and leaves no trace, for libraries that take only a path.
class MemoryFile {
public:
    MemoryFile();
    ~MemoryFile();
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;

    [[nodiscard]] int descriptor() const { return descriptor_; }
    /// Throws std::bad_alloc when it cannot grow.
    void append(std::string_view bytes) const;

private:
    int descriptor_;
};

/// A path by which an open file can be opened again, whatever its name.
[[nodiscard]] inline std::string pathOfDescriptor(int descriptor) {
    return "/proc/self/fd/" + std::to_string(descriptor);
}

/// False, with errno set, if not all could be written.
[[nodiscard]] bool writeAll(int descriptor, std::string_view bytes);

} // namespace fraudlens
