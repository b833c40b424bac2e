#include "core/base/posix/memory_file.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace fraudlens {

MemoryFile::MemoryFile() : descriptor_(::memfd_create("fraudlens", MFD_CLOEXEC)) {
    if (descriptor_ < 0) {
        throw std::system_error(errno, std::generic_category(), "Cannot make a file in memory");
    }
}

MemoryFile::~MemoryFile() {
    ::close(descriptor_);
}

void MemoryFile::append(std::string_view bytes) const {
    if (!writeAll(descriptor_, bytes)) {
        throw std::bad_alloc();
    }
}

bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

} // namespace fraudlens
