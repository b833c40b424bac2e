#include "core/base/posix/session.h"

#include <array>
#include <pwd.h>
#include <unistd.h>

namespace fraudlens {

std::string loginName() {
    std::array<char, 4096> room{};
    passwd entry{};
    passwd* found = nullptr;
    ::getpwuid_r(::geteuid(), &entry, room.data(), room.size(), &found);
    return found != nullptr ? entry.pw_name : std::to_string(::geteuid());
}

bool standardErrorIsTerminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

Utf8Locale::Utf8Locale() {
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    earlier_ = ::uselocale(utf8);
}

Utf8Locale::~Utf8Locale() {
    ::uselocale(earlier_);
}

} // namespace fraudlens
