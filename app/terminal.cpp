#include "app/terminal.h"

#include "core/base/posix/session.h"

#include <fmt/format.h>
#include <iostream>

namespace fraudlens {
namespace {

void replaceLine(const std::string& line) {
    if (standardErrorIsTerminal()) {
        fmt::print(stderr, "\r\033[K{}", line);
    }
}

} // namespace

ProgressLine::~ProgressLine() {
    if (standardErrorIsTerminal()) {
        std::fputs("\r\033[K", stderr);
    }
}

void ProgressLine::show(const std::string& detail) {
    const std::scoped_lock lock(mutex_);
    replaceLine(title_ + ": " + detail);
}

Progress ProgressLine::asShare() {
    return [this](double done) { show(fmt::format("{:.0f}%", 100 * done)); };
}

void printText(const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
}

void sayWaitingForBook() {
    std::cerr << "Another program is writing to the case book. Waiting for up to a minute.\n";
}

void printLine(const std::string& line) {
    printText(line.empty() ? line : line + '\n');
}

} // namespace fraudlens
