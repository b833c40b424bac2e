#pragma once

#include "core/io/delimited/encoding.h"
#include "core/io/delimited/unpacker.h"

#include <optional>

namespace fraudlens::reading {

/// A source's text from the start. What claims to be UTF-8 passes through unchecked.
class TextStream {
public:
    TextStream(const ByteSource& source, const std::optional<std::string>& encoding);

    /// Puts the text of the next `bytes` bytes after the first `kept` characters of `text`.
    void fill(std::string& text, std::size_t kept, std::size_t bytes);

    [[nodiscard]] bool ended() const { return ended_; }
    [[nodiscard]] double progress() const { return unpacker_.progress(); }
    [[nodiscard]] const std::string& encoding() const { return encoding_; }
    /// Of the bytes so far.
    [[nodiscard]] std::string fingerprint() const;

private:
    struct Hash;

    void fillRaw(std::string& out, std::size_t kept, std::size_t bytes);

    Unpacker unpacker_;
    std::shared_ptr<Hash> hash_;
    bool ended_ = false;
    std::string start_; ///< The first bytes, until they are handed on.
    std::string encoding_;
    std::optional<Decoder> decoder_;
};

} // namespace fraudlens::reading
