#include "core/base/posix/output_file.h"

#include "core/base/error.h"
#include "core/base/posix/open_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <random>

namespace fraudlens {
namespace {

namespace fs = std::filesystem;

/// The drafts that exist now, where a signal handler can reach them.
std::array<std::atomic<const char*>, 64> openDrafts;

void replaceOpenDraft(const char* earlier, const char* draft) {
    for (std::atomic<const char*>& slot : openDrafts) {
        if (const char* expected = earlier; slot.compare_exchange_strong(expected, draft)) {
            return;
        }
    }
}

void removeDraftsAndEnd(int signal) {
    for (const std::atomic<const char*>& slot : openDrafts) {
        if (const char* draft = slot.load()) {
            ::unlink(draft);
        }
    }
    if (signal != 0) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

struct Target {
    fs::path path;
    int descriptor = -1; ///< If the path stands for one of this process's own, as /dev/stdout does.
};

/// Following links, even to a file that is not there yet, keeps a link a link.
Target followLinks(fs::path path, std::error_code& error) {
    constexpr int mostLinks = 40;
    if (path == "-") {
        return {{}, STDOUT_FILENO};
    }
    for (int links = 0; links < mostLinks; ++links) {
        const fs::path folder =
            fs::weakly_canonical(fs::absolute(path, error).parent_path(), error);
        const std::string name = path.filename();
        if (int descriptor = 0;
            folder == fmt::format("/proc/{}/fd", ::getpid()) &&
            std::from_chars(name.data(), name.data() + name.size(), descriptor).ec == std::errc()) {
            return {{}, descriptor};
        }
        if (std::error_code absent; error || !fs::is_symlink(folder / name, absent)) {
            return {folder / name};
        }
        path = folder / fs::read_symlink(folder / name, error);
    }
    error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    return {};
}

bool isOrLiesIn(const fs::path& output, const fs::path& input) {
    std::error_code error;
    if (!fs::is_directory(input, error)) {
        return fs::is_regular_file(output, error) && fs::equivalent(input, output, error);
    }
    const fs::path within =
        fs::canonical(output, error).lexically_relative(fs::canonical(input, error));
    return !within.empty() && *within.begin() != ".." && within.extension() != ".flmodel" &&
           within.extension() != ".fraudlens";
}

} // namespace

OutputFile::OutputFile(const Destination& destination) : shownPath_(destination.path) {
    std::error_code error;
    const auto [target, own] = followLinks(shownPath_, error);
    for (const fs::path& input : destination.inputs) {
        if (isOrLiesIn(own >= 0 ? fs::path("/proc/self/fd") / std::to_string(own) : target,
                       input == "-" ? "/dev/stdin" : input)) {
            throw InputError(fmt::format("Cannot write {}: it is an input. Choose another name.",
                                         shownPath_.string()));
        }
    }
    struct stat earlier{};
    const bool exists = ::stat(target.c_str(), &earlier) == 0;
    if (own >= 0) {
        // Opening it anew would lose its place in a file that it appends to.
        descriptor_ = ::fcntl(own, F_DUPFD_CLOEXEC, 0);
    } else if (exists && !S_ISREG(earlier.st_mode)) {
        descriptor_ = ::open(target.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
        target_ = target;
        if (error || !target_.has_filename()) {
            fail(error ? error.value() : ENOENT);
        }
        if (exists && ::access(target_.c_str(), W_OK) != 0) {
            fail(errno);
        }
        draft_ = target_.parent_path() / fmt::format(".fraudlens-{:08x}", std::random_device()());
        descriptor_ =
            ::open(draft_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
        if (descriptor_ >= 0) {
            replaceOpenDraft(nullptr, draft_.c_str());
            inPlace_ = exists && (earlier.st_nlink > 1 ||
                                  ::fchown(descriptor_, earlier.st_uid, earlier.st_gid) != 0);
            if (exists && !inPlace_) {
                ::fchmod(descriptor_, earlier.st_mode & 0777U);
            }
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
        replaceOpenDraft(draft_.c_str(), nullptr);
    }
}

void OutputFile::write(std::string_view bytes) {
    if (!writeAll(descriptor_, bytes)) {
        fail(errno);
    }
}

void OutputFile::commit() {
    if (draft_.empty()) {
        return;
    }
    if (inPlace_) {
        copyDraftOverTarget();
    } else if (::fsync(descriptor_) != 0 || ::rename(draft_.c_str(), target_.c_str()) != 0) {
        fail(errno);
    }
}

void OutputFile::copyDraftOverTarget() const {
    const off_t size = ::lseek(descriptor_, 0, SEEK_END);
    const int target = ::open(target_.c_str(), O_WRONLY | O_CLOEXEC);
    // The room is taken first, so that a full disk still leaves the earlier bytes.
    int code = target < 0 ? errno : size > 0 ? ::posix_fallocate(target, 0, size) : 0;
    for (off_t done = 0; code == 0 && done < size;) {
        code = ::sendfile(target, descriptor_, &done, static_cast<std::size_t>(size - done)) < 0
                   ? errno
                   : 0;
    }
    if (code == 0 && (::ftruncate(target, size) != 0 || ::fsync(target) != 0)) {
        code = errno;
    }
    ::close(target);
    if (code != 0) {
        fail(code);
    }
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

bool isStandardOutput(const fs::path& path) {
    std::error_code error;
    return followLinks(path, error).descriptor == STDOUT_FILENO;
}

void removeDrafts() {
    removeDraftsAndEnd(0);
}

void removeDraftsOnInterrupt() {
    // A write past the file size limit then fails as a full disk does, and is cleaned up.
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        if (std::signal(signal, removeDraftsAndEnd) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
}

} // namespace fraudlens
