#include "core/io/delimited/byte_source.h"

#include "core/base/error.h"
#include "core/base/posix/open_file.h"
#include "core/io/delimited/encoding.h"

#include <algorithm>
#include <fmt/format.h>
#include <system_error>

namespace fraudlens::reading {

ByteSource::ByteSource(const std::filesystem::path& path)
    : name_(validUtf8(path.filename().string())), path_(path) {
    std::string cause;
    try {
        file_ = OpenFile::forReading(path);
        opened_ = file_.status();
        cause = opened_.isFolder ? "it is a folder" : "it is a device";
    } catch (const std::system_error& error) {
        cause = error.code().message();
    }
    if (!opened_.isRegular) {
        throw InputError(fmt::format("Cannot open {}: {}.", validUtf8(path.string()), cause));
    }
}

ByteSource::ByteSource(std::string name, std::string_view bytes)
    : name_(std::move(name)), bytes_(bytes), opened_{.size = bytes.size()} {}

ByteSource::ByteSource(std::string name, OpenFile file)
    : name_(std::move(name)), file_(std::move(file)), opened_(file_.status()) {}

OpenFile ByteSource::asFile() const {
    if (!isInMemory()) {
        return OpenFile::forReading(file_.path());
    }
    OpenFile copy = OpenFile::inMemory();
    copy.append(bytes_);
    return copy;
}

std::string ByteSource::start(std::size_t count) const {
    if (isInMemory()) {
        return std::string(bytes_.substr(0, count));
    }
    std::string bytes(count, '\0');
    bytes.resize(file_.readAt(0, bytes.data(), count));
    return bytes;
}

void ByteSource::requireUnchanged() const {
    if (!isInMemory() && file_.status() != opened_) {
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
