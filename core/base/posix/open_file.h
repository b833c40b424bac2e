#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace fraudlens {

/// Owns a file descriptor. A failure is a std::system_error.
class OpenFile {
public:
    OpenFile() = default;
    explicit OpenFile(int descriptor) : descriptor_(descriptor) {}
    ~OpenFile();
    OpenFile(OpenFile&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    OpenFile& operator=(OpenFile&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }

    /// A pipe opens at once, without waiting for its writer.
    [[nodiscard]] static OpenFile forReading(const std::filesystem::path& path);
    /// It leaves no trace, and serves libraries that take only a path.
    [[nodiscard]] static OpenFile inMemory();

    /// Negative if no file is open.
    [[nodiscard]] int descriptor() const { return descriptor_; }
    /// A path that opens it again, whatever its name, also in a child process.
    [[nodiscard]] std::filesystem::path path() const;

    struct Status {
        bool isRegular = false;
        bool isFolder = false;
        std::size_t size = 0;
        std::int64_t modifiedNanoseconds = 0;

        bool operator==(const Status&) const = default;
    };
    [[nodiscard]] Status status() const;

    /// Returns the bytes read, which are none at the end.
    std::size_t readAt(std::size_t offset, char* out, std::size_t size) const;
    /// For a file in memory, so a failure is std::bad_alloc.
    void append(std::string_view bytes) const;

private:
    int descriptor_ = -1;
};

inline constexpr int standardInput = 0;
inline constexpr int waitForever = -1;

/// Adds at most `most` of the bytes that a pipe has ready, and returns their number: 0 once it has
/// closed, and nothing if none came in time.
std::optional<std::size_t> readReady(int descriptor, std::string& out, std::size_t most,
                                     int milliseconds);

/// False, with errno set, if not all could be written.
[[nodiscard]] bool writeAll(int descriptor, std::string_view bytes);

/// Makes an empty file that only its owner can read, unless the path is taken.
void createPrivateFile(const std::filesystem::path& path);

} // namespace fraudlens
