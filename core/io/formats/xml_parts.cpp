#include "core/io/formats/xml_parts.h"

#include "core/base/error.h"
#include "core/table/words.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <orcus/sax_parser.hpp>

#include <algorithm>
#include <charconv>
#include <deque>

namespace fraudlens::reading {
namespace {

using ZipReader = std::unique_ptr<archive, int (*)(archive*)>;

/// Stands at the member, and gives its size; nothing if the file is no zip or lacks it.
std::optional<std::int64_t> seekMember(const ZipReader& zip, const ByteSource& file,
                                       std::string_view member) {
    constexpr std::size_t readSize = 128 << 10;
    if (!file.start(4).starts_with("PK\3\4")) {
        return std::nullopt;
    }
    archive_read_support_format_zip_seekable(zip.get());
    const int status =
        file.isInMemory()
            ? archive_read_open_memory(zip.get(), file.bytes().data(), file.size())
            : archive_read_open_filename(zip.get(), file.file().path().c_str(), readSize);
    for (archive_entry* entry = nullptr; status == ARCHIVE_OK;) {
        if (const int found = archive_read_next_header(zip.get(), &entry);
            found == ARCHIVE_EOF || found < ARCHIVE_WARN) {
            break;
        }
        if (const char* name = archive_entry_pathname(entry);
            name != nullptr && lowerCase(name) == lowerCase(member)) {
            return archive_entry_size(entry);
        }
    }
    return std::nullopt;
}

// NOLINTBEGIN(readability-identifier-naming): the library fixes these names.
class SaxAdapter : public orcus::sax_handler {
public:
    explicit SaxAdapter(XmlVisitor& visitor) : visitor_(visitor) {}

    void attribute(const orcus::sax::parser_attribute& found) {
        attributes_.push_back(
            {found.name, found.transient ? copies_.emplace_back(found.value) : found.value});
    }

    void end_declaration(std::string_view /*name*/) { attributes_.clear(); }

    void start_element(const orcus::sax::parser_element& element) {
        visitor_.open(element.name, attributes_);
        attributes_.clear();
        copies_.clear();
    }

    void end_element(const orcus::sax::parser_element& element) { visitor_.close(element.name); }

    void characters(std::string_view text, bool /*transient*/) { visitor_.text(text); }

private:
    XmlVisitor& visitor_;
    std::vector<XmlVisitor::Attribute> attributes_;
    std::deque<std::string> copies_;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

bool zipHolds(const ByteSource& file, std::string_view member) {
    return seekMember(ZipReader(archive_read_new(), archive_read_free), file, member).has_value();
}

std::string_view XmlVisitor::valueOf(std::span<const Attribute> attributes, std::string_view name) {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? std::string_view() : found->value;
}

std::size_t XmlVisitor::countOf(std::string_view text, std::size_t otherwise) {
    std::from_chars(text.data(), text.data() + text.size(), otherwise);
    return otherwise;
}

bool visitPart(const ByteSource& file, std::string_view member, const TextSpool& spool,
               XmlVisitor& visitor) {
    constexpr std::int64_t mostBytes = std::int64_t{2} << 30U;
    constexpr std::size_t blockBytes = 1 << 20;
    const ZipReader zip(archive_read_new(), archive_read_free);
    const std::optional<std::int64_t> size = seekMember(zip, file, member);
    if (!size) {
        return false;
    }
    if (*size > mostBytes) {
        spool.fail("a sheet expands past the limit of 2 GiB.");
    }
    spool.requireMemory(static_cast<double>(*size));
    std::string xml;
    xml.reserve(static_cast<std::size_t>(std::max<std::int64_t>(*size, 0)) + blockBytes);
    for (la_ssize_t got = 1; got > 0;) {
        throwIfStopped(spool.stop());
        const std::size_t kept = xml.size();
        xml.resize(kept + blockBytes);
        got = archive_read_data(zip.get(), xml.data() + kept, blockBytes);
        if (got < 0 || static_cast<std::int64_t>(kept) + got > *size) {
            spool.fail(archive_read_has_encrypted_entries(zip.get()) > 0
                           ? "the workbook is encrypted. Save it without a password."
                           : "the workbook is cut off or damaged.");
        }
        xml.resize(kept + static_cast<std::size_t>(got));
    }
    try {
        SaxAdapter adapter(visitor);
        orcus::sax_parser<SaxAdapter>(xml.data(), xml.size(), adapter).parse();
    } catch (const orcus::general_error&) {
        spool.fail(fmt::format("the workbook is damaged or encrypted: its part {} cannot be read.",
                               member));
    }
    return true;
}

} // namespace fraudlens::reading
