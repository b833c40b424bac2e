#pragma once

#include "core/io/delimited/cell_splitter.h"
#include "core/io/delimited/layout.h"
#include "core/io/delimited/text_stream.h"

namespace fraudlens::reading {

/// Cuts a file's rows into blocks of whole records, which can then be parsed in any order.
class BlockReader {
public:
    BlockReader(const ByteSource& source, const Layout& layout, const ReadLimits& limits,
                std::size_t blockBytes);

    /// Replaces `block`, reusing its memory; false after the last. A record past the limits ends
    /// the file, and is handed on as far as it was read, for the parser to refuse with its line.
    bool next(std::string& block);

    [[nodiscard]] const TextStream& stream() const { return stream_; }

private:
    [[nodiscard]] bool isPastLimits(std::string_view partialRecord) const;

    const ByteSource& source_;
    TextStream stream_;
    char separator_;
    ReadLimits limits_;
    std::size_t blockBytes_;
    std::size_t toSkip_;
    std::string carried_;
    bool ended_ = false;
};

} // namespace fraudlens::reading
