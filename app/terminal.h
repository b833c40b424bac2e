#pragma once

#include "core/base/progress.h"

#include <mutex>
#include <string>

namespace fraudlens {

/// One line of progress on standard error, if that is a terminal. It is wiped at the end.
class ProgressLine {
public:
    explicit ProgressLine(std::string title) : title_(std::move(title)) {}
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    void show(const std::string& detail);
    [[nodiscard]] Progress asShare();

private:
    std::string title_;
    std::mutex mutex_;
};

void printText(const std::string& text);
/// On standard error, for a case book that another program holds.
void sayWaitingForBook();

/// Prints nothing for an empty line.
void printLine(const std::string& line);
} // namespace fraudlens
