#include "core/io/delimited/byte_source.h"

#include "core/base/error.h"
#include "core/io/delimited/encoding.h"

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
        cause = S_ISDIR(status.st_mode) ? "it is a folder"
                                        : "it is a pipe or a device; save it as a file first";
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
    throw InputError(fmt::format("{}, line {}: {}", name_, line, validUtf8(cause)));
}

} // namespace fraudlens::reading
