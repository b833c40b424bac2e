#include "core/io/delimited/byte_source.h"

#include "core/base/error.h"
#include "core/base/posix/memory_file.h"
#include "core/io/delimited/encoding.h"

#include <algorithm>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace fraudlens::reading {

ByteSource::ByteSource(const std::filesystem::path& path)
    : name_(validUtf8(path.filename().string())), path_(path),
      // Without O_NONBLOCK, opening a pipe would wait for a writer.
      descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    struct stat status{};
    std::string cause;
    if (descriptor_ < 0 || ::fstat(descriptor_, &status) != 0) {
        cause = std::generic_category().message(errno);
    } else if (!S_ISREG(status.st_mode)) {
        cause = S_ISDIR(status.st_mode) ? "it is a folder" : "it is a device";
    }
    if (!cause.empty()) {
        if (descriptor_ >= 0) {
            ::close(descriptor_);
        }
        throw InputError(fmt::format("Cannot open {}: {}.", validUtf8(path.string()), cause));
    }
    size_ = static_cast<std::size_t>(status.st_size);
    modified_ = status.st_mtim;
}

ByteSource::ByteSource(std::string name, std::string_view bytes)
    : name_(std::move(name)), bytes_(bytes), size_(bytes.size()) {}

ByteSource::ByteSource(std::string name, int descriptor)
    : ByteSource(std::filesystem::path(pathOfDescriptor(descriptor))) {
    name_ = std::move(name);
    path_.clear();
}

std::string ByteSource::start(std::size_t count) const {
    if (descriptor_ < 0) {
        return std::string(bytes_.substr(0, count));
    }
    std::string bytes(count, '\0');
    bytes.resize(static_cast<std::size_t>(
        std::max<ssize_t>(0, ::pread(descriptor_, bytes.data(), count, 0))));
    return bytes;
}

ByteSource::~ByteSource() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
}

void ByteSource::requireUnchanged() const {
    struct stat now{};
    if (descriptor_ >= 0 &&
        (::fstat(descriptor_, &now) != 0 || static_cast<std::size_t>(now.st_size) != size_ ||
         now.st_mtim.tv_sec != modified_.tv_sec || now.st_mtim.tv_nsec != modified_.tv_nsec)) {
        throw InputError(fmt::format(
            "{}: the file changed while it was being read. Open it again once it is complete.",
            name_));
    }
}

void ByteSource::fail(std::string_view cause) const {
    requireUnchanged();
    throw InputError(fmt::format("{}: {}", name_, validUtf8(cause)));
}

void ByteSource::fail(std::size_t line, std::string_view cause) const {
    requireUnchanged();
    const auto after = std::ranges::upper_bound(parts, line, {}, &JoinedFile::line);
    const JoinedFile part = after == parts.begin() ? JoinedFile{1, name_, 1} : after[-1];
    throw InputError(fmt::format("{}, line {}: {}", part.name, line - part.line + part.ownLine,
                                 validUtf8(cause)));
}

} // namespace fraudlens::reading
