#pragma once

#include "core/archive/package.h"

namespace fraudlens {

/// A fuzzer's bytes as a document, a zero byte and the arrays. Mutating a zip archive itself would
/// only ever break its checksums.
inline Package packageOf(const std::uint8_t* bytes, std::size_t size) {
    const std::string_view input(reinterpret_cast<const char*>(bytes), size);
    const std::size_t end = std::min(input.find('\0'), size);
    return {std::string(input.substr(0, end)), std::string(input.substr(std::min(end + 1, size)))};
}

} // namespace fraudlens
