#include "core/io/formats/kept_pipes.h"

#include "core/base/error.h"
#include "core/io/formats/open_text.h"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <system_error>

namespace fraudlens {
namespace {

std::unique_ptr<reading::ByteSource> drainPipe(const std::filesystem::path& path,
                                               const std::stop_token& stop) {
    if (path == "-") {
        return reading::drained(std::string(reading::standardInputName), standardInput, {}, stop);
    }
    try {
        return reading::drained(path.filename(), OpenFile::forReading(path).descriptor(), {}, stop);
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("Cannot read {}: {}.", path.string(), error.code().message()));
    }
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
    return std::make_unique<reading::ByteSource>(kept->name(),
                                                 OpenFile::forReading(kept->file().path()));
}

} // namespace fraudlens
