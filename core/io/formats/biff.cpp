#include "core/io/formats/biff.h"

#include "core/io/delimited/encoding.h"

#include <algorithm>
#include <gsf/gsf.h>
#include <unicode/unistr.h>

namespace fraudlens::reading {
namespace {

template <class Object>
std::unique_ptr<Object, void (*)(gpointer)> owned(Object* object) {
    return {object, g_object_unref};
}

std::uint16_t wordAt(std::string_view stream, std::size_t offset) {
    std::uint16_t word = 0;
    std::memcpy(&word, stream.data() + offset, sizeof word);
    return word;
}

} // namespace

bool BiffRecord::ended() const {
    return piece_ + 1 == pieces_.size() && bytesLeft() == 0;
}

std::string_view BiffRecord::takeBytes(std::size_t most) {
    while (most > 0 && bytesLeft() == 0 && !ended()) {
        ++piece_;
    }
    const std::string_view bytes = pieces_[piece_].substr(0, most);
    pieces_[piece_].remove_prefix(bytes.size());
    return bytes;
}

void BiffRecord::skip(std::size_t bytes) {
    while (bytes > 0 && !ended()) {
        bytes -= takeBytes(bytes).size();
    }
}

std::string BiffRecord::takeText(std::size_t letters) {
    enum Flag : std::uint8_t { Wide = 1, Phonetics = 4, Fonts = 8 };
    std::string text;
    if (!codePage_.empty()) {
        Decoder(codePage_).append(takeBytes(letters), true, text);
        return validUtf8(text);
    }
    auto flags = take<std::uint8_t>();
    const std::size_t fontBytes = (flags & Fonts) != 0 ? 4 * std::size_t{take<std::uint16_t>()} : 0;
    const std::size_t phoneticBytes = (flags & Phonetics) != 0 ? take<std::uint32_t>() : 0;
    icu::UnicodeString wide;
    while (letters > 0 && !ended()) {
        // Each piece says anew how wide its letters are.
        if (bytesLeft() == 0) {
            flags = take<std::uint8_t>();
            continue;
        }
        wide += (flags & Wide) != 0 ? take<char16_t>() : char16_t{take<std::uint8_t>()};
        --letters;
    }
    skip(fontBytes + phoneticBytes);
    return wide.toUTF8String(text);
}

std::string workbookStream(const ByteSource& file) {
    // The library would print its own warnings beside our message.
    [[maybe_unused]] static const guint quiet = g_log_set_handler(
        "libgsf:msole", G_LOG_LEVEL_MASK,
        [](const gchar*, GLogLevelFlags, const gchar*, gpointer) {}, nullptr);
    const OpenFile opened = file.asFile();
    const auto input = owned(gsf_input_stdio_new(opened.path().c_str(), nullptr));
    const auto container = owned(input ? gsf_infile_msole_new(input.get(), nullptr) : nullptr);
    for (const char* name : {"Workbook", "Book"}) {
        const auto stream =
            owned(container ? gsf_infile_child_by_name(container.get(), name) : nullptr);
        if (stream && gsf_input_size(stream.get()) <= gsf_input_size(input.get())) {
            std::string bytes(static_cast<std::size_t>(gsf_input_size(stream.get())), '\0');
            if (gsf_input_read(stream.get(), bytes.size(),
                               reinterpret_cast<guint8*>(bytes.data())) != nullptr) {
                return bytes;
            }
        }
    }
    return {};
}

bool visitRecords(std::string_view stream, std::size_t offset, const std::string& codePage,
                  const std::function<void(BiffRecord&)>& visit) {
    constexpr std::uint16_t startOfPart = 0x809;
    constexpr std::uint16_t endOfPart = 0x0A;
    constexpr std::uint16_t furtherPiece = 0x3C;
    for (int depth = 0; offset + 4 <= stream.size();) {
        const std::uint16_t type = wordAt(stream, offset);
        std::vector<std::string_view> pieces;
        do {
            pieces.push_back(stream.substr(offset + 4, wordAt(stream, offset + 2)));
            offset += 4 + pieces.back().size();
        } while (offset + 4 <= stream.size() && wordAt(stream, offset) == furtherPiece);
        depth += type == startOfPart ? 1 : type == endOfPart ? -1 : 0;
        if (depth <= 0) {
            return type == endOfPart;
        }
        if (depth == 1) {
            BiffRecord record(type, std::move(pieces), codePage);
            visit(record);
        }
    }
    return false;
}

} // namespace fraudlens::reading
