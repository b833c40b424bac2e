#pragma once

#include <clocale>
#include <string>

namespace fraudlens {

[[nodiscard]] std::string loginName();

[[nodiscard]] bool standardErrorIsTerminal();

/// While it lives, this thread spells text in UTF-8, whatever the user's locale.
class Utf8Locale {
public:
    Utf8Locale();
    ~Utf8Locale();
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;

private:
    locale_t earlier_;
};

} // namespace fraudlens
