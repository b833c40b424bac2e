#include "core/base/output_file.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>

namespace fraudlens {
namespace fs = std::filesystem;

OutputFile::OutputFile(const Destination& destination) : shownPath_(destination.path) {
    std::error_code error;
    for (const fs::path& input : destination.inputs) {
        if (fs::equivalent(input, shownPath_, error)) {
            throw InputError(fmt::format("Cannot write {}: it is an input. Choose another name.",
                                         shownPath_.string()));
        }
    }
    struct stat earlier{};
    const bool exists = ::stat(shownPath_.c_str(), &earlier) == 0;
    if (exists && !S_ISREG(earlier.st_mode)) {
        descriptor_ = ::open(shownPath_.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
        // Following links keeps a link a link.
        target_ = fs::weakly_canonical(shownPath_, error);
        if (error || !target_.has_filename()) {
            fail(error ? error.value() : ENOENT);
        }
        if (exists && ::access(target_.c_str(), W_OK) != 0) {
            fail(errno);
        }
        draft_ = target_.parent_path() / fmt::format(".fraudlens-{:08x}", std::random_device()());
        descriptor_ = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (exists && descriptor_ >= 0) {
            ::fchmod(descriptor_, earlier.st_mode & 0777U);
        }
    }
    if (descriptor_ < 0) {
        fail(errno);
    }
}

OutputFile::~OutputFile() {
    ::close(descriptor_);
    if (!draft_.empty()) {
        ::unlink(draft_.c_str());
    }
}

void OutputFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            fail(errno);
        }
    }
}

void OutputFile::commit() {
    if (!draft_.empty() &&
        (::fsync(descriptor_) != 0 || ::rename(draft_.c_str(), target_.c_str()) != 0)) {
        fail(errno);
    }
    draft_.clear();
}

void OutputFile::fail(int code) const {
    throw InputError(fmt::format("Cannot write {}: {}.", shownPath_.string(),
                                 std::generic_category().message(code)));
}

void writeFile(const Destination& destination, std::string_view bytes) {
    OutputFile file(destination);
    file.write(bytes);
    file.commit();
}

void checkWritable(const Destination& destination) {
    std::error_code error;
    // Opening and closing a pipe would end its reader.
    if (!fs::is_fifo(destination.path, error)) {
        const OutputFile trial(destination);
    }
}

} // namespace fraudlens
