#pragma once

#include "core/io/delimited/byte_source.h"

#include <zlib.h>

#include <memory>

struct archive;

namespace fraudlens::reading {

/// A source's bytes from the start, unpacked if it is compressed or an archive of one table.
class Unpacker {
public:
    explicit Unpacker(const ByteSource& source);

    /// Fewer bytes than `size` only at the end.
    std::size_t read(char* out, std::size_t size);

    /// The share of the source that has been consumed.
    [[nodiscard]] double progress() const;

private:
    void open();
    void openGzip();
    std::size_t readSome(char* out, std::size_t size);
    /// The next file's name in the archive; empty after the last.
    std::string nextMember();
    /// The number of the one table's header, from 1.
    std::size_t chooseMember(std::string first);
    [[noreturn]] void failDamaged() const;

    const ByteSource& source_;
    std::unique_ptr<archive, int (*)(archive*)> archive_;
    /// Takes over a gzip file, whose checksum libarchive does not check.
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> gzip_;
    bool plain_ = false; ///< Then the file is read directly, which saves a copy.
    std::int64_t offset_ = 0;
    std::size_t headers_ = 0;
    bool encrypted_ = false;
    bool ended_ = false;
};

} // namespace fraudlens::reading
