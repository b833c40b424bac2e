#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>

namespace fraudlens {
namespace reading {
class ByteSource;
}

/// What some pipes gave. A pipe can be read only once, but a table is read again when an option
/// changes, so whatever names a file holds one of these. Copies share the bytes, on any thread,
/// and the last copy frees them.
class KeptPipes {
public:
    KeptPipes();

    /// Drains the pipe, or `-` for standard input, the first time that it is asked for.
    [[nodiscard]] std::unique_ptr<reading::ByteSource> open(const std::filesystem::path& path,
                                                            const std::stop_token& stop) const;

    /// What has been read makes no difference between two choices of a file.
    bool operator==(const KeptPipes& /*other*/) const { return true; }

private:
    struct Drained;
    std::shared_ptr<Drained> drained_;
};

} // namespace fraudlens
