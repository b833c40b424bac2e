#pragma once

#include "core/base/posix/open_file.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace fraudlens::reading {

/// An open file, or bytes in memory, that can be read from the start more than once.
class ByteSource {
public:
    explicit ByteSource(const std::filesystem::path& path);
    ByteSource(std::string name, std::string_view bytes);
    ByteSource(std::string name, OpenFile file);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::size_t size() const { return opened_.size; }
    /// Then they are `bytes()`, and there is no `file()`.
    [[nodiscard]] bool isInMemory() const { return file_.descriptor() < 0; }
    [[nodiscard]] const OpenFile& file() const { return file_; }
    /// The same bytes as a file of their own, for a library that takes only a path.
    [[nodiscard]] OpenFile asFile() const;
    [[nodiscard]] std::string_view bytes() const { return bytes_; }

    /// Its first bytes, as they are stored.
    [[nodiscard]] std::string start(std::size_t count) const;

    void requireUnchanged() const;

    /// Throw an InputError that names the place. A file that has changed is the likelier cause of
    /// any fault, so that is reported instead.
    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void fail(std::size_t line, std::string_view cause) const;

    /// Where the lines of one file begin, in text that was joined from several.
    struct JoinedFile {
        std::size_t line = 0;
        std::string name;
        std::size_t ownLine = 0;
    };

    std::vector<JoinedFile> parts;
    bool startsWithHeader = false; ///< So that no title is looked for.
    bool fromTypedCells = false;   ///< So 1.234 was a number, whatever marks its cells of text use.

private:
    std::string name_;
    std::filesystem::path path_;
    std::string_view bytes_;
    OpenFile file_;
    OpenFile::Status opened_;
};

} // namespace fraudlens::reading
