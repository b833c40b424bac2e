#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace fraudlens {

/// Where an output goes, and the inputs that it must not replace.
struct Destination {
    std::filesystem::path path;
    std::vector<std::filesystem::path> inputs;
};

/// An atomic write: a file that replaces its destination only on `commit`, so that a kill, a cancel
/// or a full disk leaves the earlier file whole. Every failure is an InputError that names the file
/// and the cause.
class OutputFile {
public:
    explicit OutputFile(const Destination& destination);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    void commit();

private:
    void copyDraftOverTarget() const;
    [[noreturn]] void fail(int code) const;

    std::filesystem::path shownPath_;
    std::filesystem::path target_;
    std::filesystem::path draft_; ///< Empty when the target is a device or a pipe.
    /// Renaming would lose the target's owner or its other names, so the draft is copied over it.
    bool inPlace_ = false;
    int descriptor_ = -1;
};

void writeFile(const Destination& destination, std::string_view bytes);

/// Throws what writing would throw, so that long work is not begun in vain.
void checkWritable(const Destination& destination);

/// Whether the path is `-`, /dev/stdout or the like.
[[nodiscard]] bool isStandardOutput(const std::filesystem::path& path);

/// For a process that is about to end without unwinding.
void removeDrafts();
void removeDraftsOnInterrupt();

} // namespace fraudlens
