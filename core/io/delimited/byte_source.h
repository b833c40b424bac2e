#pragma once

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
    /// Shares a file that is open already.
    ByteSource(std::string name, int descriptor);
    ~ByteSource();
    ByteSource(const ByteSource&) = delete;
    ByteSource& operator=(const ByteSource&) = delete;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    /// Negative when the bytes are in memory.
    [[nodiscard]] int descriptor() const { return descriptor_; }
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
    int descriptor_ = -1;
    std::size_t size_ = 0;
    timespec modified_{};
};

} // namespace fraudlens::reading
