#include "core/base/posix/open_file.h"

#include <algorithm>
#include <cerrno>
#include <fcntl.h>
#include <new>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

namespace fraudlens {
namespace {

template <class Result>
Result checkedCall(Result result) {
    return result >= 0 ? result : throw std::system_error(errno, std::generic_category());
}

} // namespace

OpenFile::~OpenFile() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
}

OpenFile OpenFile::forReading(const std::filesystem::path& path) {
    return OpenFile(checkedCall(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)));
}

OpenFile OpenFile::inMemory() {
    return OpenFile(checkedCall(::memfd_create("fraudlens", MFD_CLOEXEC)));
}

std::filesystem::path OpenFile::path() const {
    return std::filesystem::canonical("/proc/self") / "fd" / std::to_string(descriptor_);
}

OpenFile::Status OpenFile::status() const {
    struct stat found{};
    checkedCall(::fstat(descriptor_, &found));
    return {S_ISREG(found.st_mode), S_ISDIR(found.st_mode), static_cast<std::size_t>(found.st_size),
            found.st_mtim.tv_sec * 1'000'000'000 + found.st_mtim.tv_nsec};
}

std::size_t OpenFile::readAt(std::size_t offset, char* out, std::size_t size) const {
    return static_cast<std::size_t>(
        checkedCall(::pread(descriptor_, out, size, static_cast<off_t>(offset))));
}

void OpenFile::append(std::string_view bytes) const {
    if (!writeAll(descriptor_, bytes)) {
        throw std::bad_alloc();
    }
}

std::optional<std::size_t> readReady(int descriptor, std::string& out, std::size_t most,
                                     int milliseconds) {
    if (pollfd waiting{descriptor, POLLIN}; ::poll(&waiting, 1, milliseconds) <= 0) {
        return std::nullopt;
    }
    const std::size_t kept = out.size();
    out.resize(kept + most);
    const ssize_t got = ::read(descriptor, out.data() + kept, most);
    out.resize(kept + static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
    if (got < 0 && (errno == EINTR || errno == EAGAIN)) {
        return std::nullopt;
    }
    return checkedCall(got < 0 && errno == ECONNRESET ? 0 : got);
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

void createPrivateFile(const std::filesystem::path& path) {
    const OpenFile made(
        ::open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR));
}

} // namespace fraudlens
