#include "core/io/delimited/unpacker.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/posix/session.h"
#include "core/io/delimited/encoding.h"
#include "core/table/words.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace fraudlens::reading {

Unpacker::Unpacker(const ByteSource& source)
    : source_(source), archive_(nullptr, archive_read_free), gzip_(nullptr, gzclose) {
    if (source.size() == 0) {
        throw NoRows(source.name() + ": the file is empty.");
    }
    open();
    std::string first = nextMember();
    const int format = archive_format(archive_.get());
    ended_ = format == ARCHIVE_FORMAT_EMPTY;
    if (format == ARCHIVE_FORMAT_RAW && !source.isInMemory()) {
        const int filters = archive_filter_count(archive_.get());
        plain_ = filters == 1;
        if (filters == 2 && archive_filter_code(archive_.get(), 0) == ARCHIVE_FILTER_GZIP) {
            openGzip();
        }
    }
    if (format != ARCHIVE_FORMAT_RAW && !ended_) {
        const std::size_t chosen = chooseMember(std::move(first));
        open();
        while (headers_ < chosen) {
            if (nextMember().empty()) {
                failDamaged();
            }
        }
        if (encrypted_) {
            source.fail(
                "the archive is encrypted. Unpack it with its password, and open the table.");
        }
    }
}

void Unpacker::open() {
    constexpr std::size_t readSize = 128 << 10;
    headers_ = 0;
    archive_.reset(archive_read_new());
    archive* const reader = archive_.get();
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_zstd(reader);
    // The library would take any text that begins with PK for a zip.
    if (const std::string start = source_.start(4); start == "PK\3\4" || start == "PK\5\6") {
        archive_read_support_format_zip(reader);
    }
    archive_read_support_format_raw(reader);
    archive_read_support_format_empty(reader);
    const int status =
        source_.isInMemory()
            ? archive_read_open_memory(reader, source_.bytes().data(), source_.size())
            : archive_read_open_filename(reader, source_.file().path().c_str(), readSize);
    if (status != ARCHIVE_OK) {
        failDamaged();
    }
}

void Unpacker::openGzip() {
    gzip_.reset(gzopen(source_.file().path().c_str(), "rbe"));
    if (!gzip_) {
        source_.fail(fmt::format("reading failed: {}.", std::generic_category().message(errno)));
    }
}

std::string Unpacker::nextMember() {
    for (;;) {
        archive_entry* entry = nullptr;
        // libarchive spells a member's name in the thread's locale, and drops one that it cannot.
        const Utf8Locale spelling;
        const int status = archive_read_next_header(archive_.get(), &entry);
        ++headers_;
        if (status == ARCHIVE_EOF) {
            return {};
        }
        if (status < ARCHIVE_WARN) {
            failDamaged();
        }
        // A name in no known encoding may come back as null.
        const char* const spelled = archive_entry_pathname(entry);
        const std::string name = spelled != nullptr && *spelled != 0 ? spelled : "unnamed.csv";
        const bool hidden = std::filesystem::path(name).filename().string().starts_with('.');
        if (archive_entry_filetype(entry) == AE_IFREG && !hidden) {
            encrypted_ = archive_entry_is_encrypted(entry) != 0;
            return name;
        }
    }
}

std::size_t Unpacker::chooseMember(std::string first) {
    constexpr std::size_t mostMembers = 1000;
    std::size_t chosen = 0;
    std::vector<std::string> all;
    std::vector<std::string> tables;
    for (std::string name = std::move(first); !name.empty(); name = nextMember()) {
        if (name == "[Content_Types].xml" || name == "content.xml") {
            source_.fail("this is a document, or a workbook that is damaged or of another kind. "
                         "Save its table as xlsx or CSV.");
        }
        if (all.size() == mostMembers) {
            source_.fail("the archive holds over 1,000 files. Unpack it and open one of them.");
        }
        all.push_back(validUtf8(name));
        chosen = tables.empty() ? headers_ : chosen;
        if (isOneOf(lowerCase(std::filesystem::path(name).extension().string()), ".csv .tsv")) {
            tables.push_back(all.back());
        }
    }
    std::vector<std::string>& candidates = tables.empty() ? all : tables;
    if (candidates.empty()) {
        source_.fail("the archive is empty.");
    }
    if (candidates.size() > 1) {
        source_.fail(fmt::format("the archive holds several files: {}. Unpack it and open one.",
                                 shortList(candidates, 5)));
    }
    return chosen;
}

std::size_t Unpacker::read(char* out, std::size_t size) {
    std::size_t filled = 0;
    while (filled < size && !ended_) {
        const std::size_t got = readSome(out + filled, size - filled);
        ended_ = got == 0;
        filled += got;
    }
    return filled;
}

std::size_t Unpacker::readSome(char* out, std::size_t size) {
    if (gzip_) {
        const std::size_t got = gzfread(out, 1, size, gzip_.get());
        int status = Z_OK;
        gzerror(gzip_.get(), &status);
        if (status != Z_OK) {
            source_.fail("the file cannot be unpacked; it is cut off or damaged.");
        }
        offset_ = gzoffset(gzip_.get());
        return got;
    }
    if (!plain_) {
        const la_ssize_t got = archive_read_data(archive_.get(), out, size);
        if (got < 0) {
            failDamaged();
        }
        return static_cast<std::size_t>(got);
    }
    const std::size_t got = source_.file().readAt(static_cast<std::size_t>(offset_), out, size);
    offset_ += static_cast<std::int64_t>(got);
    return got;
}

double Unpacker::progress() const {
    const auto consumed =
        static_cast<double>(plain_ || gzip_ ? offset_ : archive_filter_bytes(archive_.get(), -1));
    return ended_ ? 1 : std::clamp(consumed / static_cast<double>(source_.size()), 0.0, 1.0);
}

void Unpacker::failDamaged() const {
    const char* const cause = archive_error_string(archive_.get());
    source_.fail(fmt::format("the file cannot be unpacked; it may be cut off or damaged ({}).",
                             cause != nullptr ? cause : "it ends too soon"));
}

} // namespace fraudlens::reading
