#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace fraudlens::reading {

[[nodiscard]] bool isAscii(std::string_view text);

/// The text with every line that is not UTF-8 taken as Windows-1252. Judging each line alone keeps
/// a row's values independent of the other rows.
[[nodiscard]] std::string validUtf8(std::string_view text);

/// Accents in composed form, so that names that look the same are the same.
[[nodiscard]] std::string composed(std::string_view utf8);

/// The encoding that a file's first bytes announce; "UTF-8" if they announce none.
[[nodiscard]] std::string announcedEncoding(std::string_view start);

/// Turns a stream in some encoding into UTF-8, piece by piece.
class Decoder {
public:
    /// An encoding that ICU does not know is an InputError.
    explicit Decoder(const std::string& encoding);

    [[nodiscard]] bool isUtf8() const;
    void append(std::string_view bytes, bool last, std::string& out);

private:
    std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
    std::u16string pending_; ///< Half of a surrogate pair.
};

} // namespace fraudlens::reading
