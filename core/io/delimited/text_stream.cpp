#include "core/io/delimited/text_stream.h"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace fraudlens::reading {

struct TextStream::Hash {
    XXH3_state_t state{};
};

TextStream::TextStream(const ByteSource& source, const std::optional<std::string>& encoding)
    : unpacker_(source), hash_(std::make_shared<Hash>()) {
    constexpr std::size_t longestMark = 5;
    XXH3_64bits_reset(&hash_->state);
    fillRaw(start_, 0, longestMark);
    encoding_ = encoding.value_or(announcedEncoding(start_));
    if (decoder_.emplace(encoding_).isUtf8()) {
        decoder_.reset();
    }
}

void TextStream::fillRaw(std::string& out, std::size_t kept, std::size_t bytes) {
    out.resize(kept + bytes);
    const std::size_t got = unpacker_.read(out.data() + kept, bytes);
    XXH3_64bits_update(&hash_->state, out.data() + kept, got);
    out.resize(kept + got);
    ended_ = got < bytes;
}

void TextStream::fill(std::string& text, std::size_t kept, std::size_t bytes) {
    if (decoder_) {
        fillRaw(start_, start_.size(), bytes);
        text.resize(kept);
        decoder_->append(start_, ended_, text);
    } else {
        text.resize(std::max(text.size(), kept + start_.size()));
        start_.copy(text.data() + kept, start_.size());
        fillRaw(text, kept + start_.size(), bytes);
    }
    start_.clear();
}

std::string TextStream::fingerprint() const {
    return fmt::format("{:016x}", XXH3_64bits_digest(&hash_->state));
}

} // namespace fraudlens::reading
