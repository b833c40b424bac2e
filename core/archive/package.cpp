#include "core/archive/package.h"

#include "core/base/error.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <memory>

namespace fraudlens {
namespace {

constexpr std::string_view documentMember = "document.json";
constexpr std::string_view arraysMember = "arrays.bin";
constexpr std::int64_t mostMemberBytes = std::int64_t{8} << 30U;
constexpr std::size_t packageBlockBytes = std::size_t{1} << 20U;

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

struct Sink {
    OutputFile file;
    std::exception_ptr failure;
};

la_ssize_t writeToSink(archive* /*zip*/, void* context, const void* bytes, std::size_t size) {
    Sink& sink = *static_cast<Sink*>(context);
    try {
        sink.file.write({static_cast<const char*>(bytes), size});
        return static_cast<la_ssize_t>(size);
    } catch (...) {
        sink.failure = std::current_exception();
        return -1;
    }
}

[[noreturn]] void refuseDamaged(std::string_view name, std::string_view kind, const char* cause) {
    throw InputError(fmt::format("{} is cut off, damaged or no FraudLens {} file ({}).", name, kind,
                                 cause != nullptr && *cause != 0 ? cause : "it is not an archive"));
}

} // namespace

void writePackage(const Destination& destination, const Package& package,
                  const std::stop_token& stop) {
    Sink sink{OutputFile(destination)};
    const Archive zip(archive_write_new(), archive_write_free);
    const auto check = [&](la_ssize_t status) {
        if (sink.failure) {
            std::rethrow_exception(sink.failure);
        }
        if (status < 0) {
            throw InputError(fmt::format("Cannot write {}: {}.", destination.path.string(),
                                         archive_error_string(zip.get())));
        }
    };
    check(archive_write_set_format_zip(zip.get()));
    check(archive_write_set_options(zip.get(), "zip:compression-level=1"));
    check(archive_write_set_bytes_in_last_block(zip.get(), 1));
    check(archive_write_open(zip.get(), &sink, nullptr, writeToSink, nullptr));
    for (auto [name, bytes] : {std::pair(documentMember, std::string_view(package.document)),
                               std::pair(arraysMember, std::string_view(package.arrays))}) {
        if (std::ssize(bytes) > mostMemberBytes) {
            throw InputError(fmt::format("Cannot write {}: it would pass the limit of 8 GiB.",
                                         destination.path.string()));
        }
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        archive_entry_set_pathname(entry.get(), std::string(name).c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), std::ssize(bytes));
        check(archive_write_header(zip.get(), entry.get()));
        for (std::size_t done = 0; done < bytes.size(); done += packageBlockBytes) {
            throwIfStopped(stop);
            const std::string_view block = bytes.substr(done, packageBlockBytes);
            check(archive_write_data(zip.get(), block.data(), block.size()));
        }
    }
    check(archive_write_close(zip.get()));
    sink.file.commit();
}

Package readPackage(const std::filesystem::path& path, std::string_view kind,
                    const std::stop_token& stop, PackageParts parts) {
    if (!std::ifstream(path)) {
        throw InputError(fmt::format("Cannot open {}: {}.", path.string(),
                                     std::generic_category().message(errno)));
    }
    const Archive zip(archive_read_new(), archive_read_free);
    const auto check = [&](la_ssize_t status) {
        if (status < 0) {
            refuseDamaged(path.string(), kind, archive_error_string(zip.get()));
        }
        return status;
    };
    // This reader starts from the index at the end, so it notices any cut.
    check(archive_read_support_format_zip_seekable(zip.get()));
    check(archive_read_open_filename(zip.get(), path.c_str(), packageBlockBytes));
    Package package;
    std::string block(packageBlockBytes, '\0');
    archive_entry* entry = nullptr;
    while (check(archive_read_next_header(zip.get(), &entry)) != ARCHIVE_EOF) {
        const char* const name = archive_entry_pathname(entry);
        if (name == nullptr || (name != documentMember && name != arraysMember)) {
            refuseDamaged(path.string(), kind, "it holds other files");
        }
        if (name != documentMember && parts == PackageParts::Document) {
            continue;
        }
        std::string& bytes = name == documentMember ? package.document : package.arrays;
        // The file's own size bounds this, as a damaged one may state any.
        std::error_code unknown;
        bytes.reserve(std::min<std::uintmax_t>(
            std::clamp<std::int64_t>(archive_entry_size(entry), 0, mostMemberBytes),
            8 * file_size(path, unknown)));
        while (const la_ssize_t size =
                   check(archive_read_data(zip.get(), block.data(), block.size()))) {
            throwIfStopped(stop);
            if (std::max(archive_entry_size(entry), std::ssize(bytes) + size) > mostMemberBytes) {
                refuseDamaged(path.string(), kind, "it unpacks past the limit of 8 GiB");
            }
            bytes.append(block, 0, static_cast<std::size_t>(size));
        }
    }
    return package;
}

std::string kindOfPackage(const std::filesystem::path& path) {
    const Archive zip(archive_read_new(), archive_read_free);
    archive_entry* entry = nullptr;
    archive_read_support_format_zip_seekable(zip.get());
    if (std::error_code error;
        !is_regular_file(path, error) ||
        archive_read_open_filename(zip.get(), path.c_str(), 1 << 16) != ARCHIVE_OK ||
        archive_read_next_header(zip.get(), &entry) != ARCHIVE_OK ||
        archive_entry_pathname(entry) == nullptr ||
        archive_entry_pathname(entry) != documentMember) {
        return "";
    }
    // The keys are in the order of the alphabet, so the format stands near the start.
    std::string start(packageBlockBytes, '\0');
    start.resize(static_cast<std::size_t>(
        std::max<la_ssize_t>(0, archive_read_data(zip.get(), start.data(), start.size()))));
    return start.find(R"("format":"fraudlens-project")") != std::string::npos ? "project" : "model";
}

nlohmann::json startDocument(const FileFormat& format) {
    return {{"format", fmt::format("fraudlens-{}", format.kind)}, {"version", format.version()}};
}

std::string documentText(const nlohmann::json& document) {
    return document.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void readDocument(const Package& package, std::string_view name, const FileFormat& format,
                  const std::function<void(const nlohmann::json&)>& read) {
    const std::string_view kind = format.kind;
    const std::size_t version = format.version();
    double stated = 0;
    try {
        nlohmann::json document = nlohmann::json::parse(package.document);
        requireSound(document.at("format") == startDocument(format).at("format"),
                     "it is another kind of file");
        stated = document.at("version").get<double>();
        requireSound(stated >= 1, "its version is unknown");
        if (stated <= version) {
            for (const Migration migrate :
                 format.migrations.subspan(static_cast<std::size_t>(stated) - 1)) {
                migrate(document);
            }
            read(document);
            return;
        }
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const nlohmann::json::exception&) {
        refuseDamaged(name, kind, "a part is missing or malformed");
    } catch (const std::exception& error) {
        refuseDamaged(name, kind, error.what());
    }
    throw InputError(fmt::format("{} was saved by a newer FraudLens (format version {}; this one "
                                 "reads up to {}). Update FraudLens to open it.",
                                 name, stated, version));
}

void requireSound(bool sound, const char* what) {
    if (!sound) {
        throw std::runtime_error(what);
    }
}

} // namespace fraudlens
