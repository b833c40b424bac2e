#pragma once

#include "core/base/posix/open_file.h"

#include <filesystem>
#include <string>
#include <vector>

namespace fraudlens {

/// A helper program, whose standard input and output are a channel to this one. It ends with this
/// object.
class ChildProcess {
public:
    /// The program lies in the folder of this one. Throws std::system_error if it cannot start.
    ChildProcess(const std::string& name, std::vector<std::string> arguments);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// If the helper has ended, `channel` is closed.
    void send(std::string_view bytes) const;
    [[nodiscard]] int channel() const { return channel_.descriptor(); }

private:
    OpenFile channel_;
    int id_ = 0;
};

/// The folder of the running program.
[[nodiscard]] std::filesystem::path programFolder();

} // namespace fraudlens
