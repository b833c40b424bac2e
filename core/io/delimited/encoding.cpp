#include "core/io/delimited/encoding.h"

#include "core/base/error.h"

#include <fmt/format.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <array>
#include <cstring>

namespace fraudlens::reading {
namespace {

bool isWellFormed(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<std::int32_t>(text.size()),
                  &status);
    return status != U_INVALID_CHAR_FOUND;
}

} // namespace

bool isAscii(std::string_view text) {
    std::array<std::uint64_t, 4> seen{};
    for (; text.size() >= sizeof seen; text.remove_prefix(sizeof seen)) {
#pragma GCC unroll 4
        for (std::size_t lane = 0; lane < seen.size(); ++lane) {
            std::uint64_t word = 0;
            std::memcpy(&word, text.data() + lane * sizeof word, sizeof word);
            seen[lane] |= word;
        }
    }
    std::uint64_t bits = seen[0] | seen[1] | seen[2] | seen[3];
    for (const char letter : text) {
        bits |= static_cast<unsigned char>(letter);
    }
    return (bits & 0x8080808080808080ULL) == 0;
}

std::string validUtf8(std::string_view text) {
    if (isAscii(text) || isWellFormed(text)) {
        return std::string(text);
    }
    std::string valid;
    Decoder western("windows-1252");
    while (!text.empty()) {
        const auto line = text.substr(0, std::min(text.find_first_of("\r\n"), text.size() - 1) + 1);
        if (isWellFormed(line)) {
            valid += line;
        } else {
            western.append(line, true, valid);
        }
        text.remove_prefix(line.size());
    }
    return valid;
}

std::string composed(std::string_view utf8) {
    UErrorCode status = U_ZERO_ERROR;
    std::string text;
    icu::StringByteSink<std::string> sink(&text);
    icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(
        0, {utf8.data(), static_cast<std::int32_t>(utf8.size())}, sink, nullptr, status);
    return text;
}

std::string announcedEncoding(std::string_view start) {
    UErrorCode status = U_ZERO_ERROR;
    const char* const name = ucnv_detectUnicodeSignature(
        start.data(), static_cast<std::int32_t>(start.size()), nullptr, &status);
    if (name != nullptr) {
        return name;
    }
    // Database exports write UTF-16 with no mark; their first letters have a zero half.
    const auto zeroAt = [&](std::size_t first) {
        return start.size() >= 4 && start[first] == 0 && start[first + 2] == 0 &&
               start[1 - first] != 0 && start[3 - first] != 0;
    };
    return zeroAt(1) ? "UTF-16LE" : zeroAt(0) ? "UTF-16BE" : "UTF-8";
}

Decoder::Decoder(const std::string& encoding) : converter_(nullptr, ucnv_close) {
    UErrorCode status = U_ZERO_ERROR;
    converter_.reset(ucnv_open(encoding.c_str(), &status));
    if (U_FAILURE(status) != 0) {
        throw InputError(fmt::format(
            "\"{}\" is not a known encoding. Usual ones are utf-8, utf-16le and windows-1252.",
            encoding));
    }
}

bool Decoder::isUtf8() const {
    return ucnv_getType(converter_.get()) == UCNV_UTF8;
}

void Decoder::append(std::string_view bytes, bool last, std::string& out) {
    constexpr std::size_t heldBack = 64;
    std::u16string units = std::move(pending_);
    const std::size_t kept = units.size();
    units.resize(kept + 2 * bytes.size() + heldBack);
    char16_t* end = units.data() + kept;
    const char* from = bytes.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toUnicode(converter_.get(), &end, units.data() + units.size(), &from, from + bytes.size(),
                   nullptr, static_cast<UBool>(last), &status);
    pending_.clear();
    if (!last && end != units.data() && U16_IS_LEAD(end[-1])) {
        pending_ = *--end;
    }
    icu::UnicodeString(0, units.data(), static_cast<std::int32_t>(end - units.data()))
        .toUTF8String(out);
}

} // namespace fraudlens::reading
