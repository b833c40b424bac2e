#pragma once

#include "core/base/posix/output_file.h"

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <span>
#include <stop_token>

namespace fraudlens {

/// The contents of a model or project file: a zip archive of a JSON document and packed arrays.
struct Package {
    std::string document;
    std::string arrays;
};

void writePackage(const Destination& destination, const Package& package,
                  const std::stop_token& stop = {});

enum class PackageParts { All, Document };
/// `kind` is "model" or "project". A cut-off or corrupt file is an InputError.
[[nodiscard]] Package readPackage(const std::filesystem::path& path, std::string_view kind,
                                  const std::stop_token& stop = {},
                                  PackageParts parts = PackageParts::All);
/// "model" or "project", if the file begins as one does, whatever its name; else empty.
[[nodiscard]] std::string kindOfPackage(const std::filesystem::path& path);

/// Turns a document of one format version into one of the next.
using Migration = void (*)(nlohmann::json& document);

struct FileFormat {
    std::string_view kind;                 ///< "model" or "project".
    std::span<const Migration> migrations; ///< From version 1 on.

    [[nodiscard]] std::size_t version() const { return migrations.size() + 1; }
};

[[nodiscard]] nlohmann::json startDocument(const FileFormat& format);
[[nodiscard]] std::string documentText(const nlohmann::json& document);

/// Parses a document of this format, migrates it to its newest version, and hands it to `read`.
/// Whatever is wrong with it, or is thrown by `read`, becomes an InputError that names the file.
void readDocument(const Package& package, std::string_view name, const FileFormat& format,
                  const std::function<void(const nlohmann::json&)>& read);

/// For `read`: throws unless what a file states is possible.
void requireSound(bool sound, const char* what);

} // namespace fraudlens
