#include "core/io/formats/kept_pipes.h"

#include "core/base/error.h"
#include "core/io/formats/open_text.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <map>
#include <mutex>

namespace fraudlens {
namespace {

std::unique_ptr<reading::ByteSource> drainPipe(const std::filesystem::path& path,
                                               const std::stop_token& stop) {
    if (path == "-") {
        return reading::drained(std::string(reading::standardInputName), STDIN_FILENO, {}, stop);
    }
    // Without O_NONBLOCK, opening would wait for a writer and could not be cancelled.
    const std::unique_ptr<FILE, int (*)(FILE*)> pipe(
        ::fdopen(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), "r"), std::fclose);
    if (!pipe) {
        throw InputError(fmt::format("Cannot open {}.", path.string()));
    }
    return reading::drained(path.filename(), ::fileno(pipe.get()), {}, stop);
}

} // namespace

struct KeptPipes::Drained {
    std::mutex mutex;
    std::map<std::filesystem::path, std::unique_ptr<reading::ByteSource>> byPath;
};

KeptPipes::KeptPipes() : drained_(std::make_shared<Drained>()) {}

std::unique_ptr<reading::ByteSource> KeptPipes::open(const std::filesystem::path& path,
                                                     const std::stop_token& stop) const {
    const std::scoped_lock lock(drained_->mutex);
    std::unique_ptr<reading::ByteSource>& kept = drained_->byPath[path];
    if (!kept) {
        kept = drainPipe(path, stop);
    }
    return std::make_unique<reading::ByteSource>(kept->name(), kept->descriptor());
}

} // namespace fraudlens
