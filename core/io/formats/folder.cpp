#include "core/base/error.h"
#include "core/io/delimited/encoding.h"
#include "core/io/formats/joined_text.h"
#include "core/io/formats/open_text.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace fraudlens::reading {
namespace {

namespace fs = std::filesystem;

bool isHidden(const fs::path& path) {
    const std::string name = path.filename();
    return name.starts_with('.') || name.starts_with('_') || name.starts_with("~$");
}

bool mayBeTable(const fs::path& path) {
    return isOneOf(path.extension().string(), ".csv .tsv .tab .txt .dat .data .gz .xz .bz2 .zst "
                                              ".zip .xlsx .xlsm .xls .ods .parquet .arff") &&
           !isOneOf(path.stem().string(), "readme license licence notes");
}

/// These keep files that were deleted or replaced, and only their log says which.
void refuseVersionedTable(const fs::path& entry, const TextSpool& spool) {
    const std::string name = entry.filename();
    const std::string_view format = name == "_delta_log"               ? "a Delta Lake"
                                    : name == ".hoodie"                ? "a Hudi"
                                    : name.ends_with(".metadata.json") ? "an Iceberg"
                                                                       : "";
    if (!format.empty()) {
        spool.fail(
            fmt::format("this is {} table, as its {} shows, so its files may hold rows that were "
                        "deleted or changed since. Export the table as plain Parquet or CSV.",
                        format, name));
    }
}

std::vector<fs::path> tablesIn(const fs::path& folder, TextSpool& spool) {
    constexpr std::size_t mostFiles = 100'000;
    std::vector<fs::path> tables;
    std::vector<std::string> others;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        throwIfStopped(spool.stop());
        refuseVersionedTable(*entry, spool);
        if (std::error_code unknown; isHidden(*entry)) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(unknown) && entry->file_size(unknown) > 0) {
            mayBeTable(*entry) ? tables.push_back(*entry)
                               : others.push_back(validUtf8(entry->path().filename().string()));
        }
        if (tables.size() + others.size() > mostFiles) {
            spool.fail("the folder is past the limit of 100,000 files.");
        }
    }
    if (error || tables.empty()) {
        spool.fail(error ? error.message() + "." : "the folder holds no tables.");
    }
    std::ranges::sort(tables, [](const fs::path& a, const fs::path& b) {
        return ::strverscmp(a.c_str(), b.c_str()) < 0;
    });
    std::ranges::sort(others);
    if (!others.empty()) {
        spool.notes().leftOut.push_back(
            {"", fmt::format("The folder's other files are left out: {}.", shortList(others, 5))});
    }
    return tables;
}

} // namespace

TableText folderText(const fs::path& folder, const ReadOptions& options, const ReadLimits& limits,
                     const std::stop_token& stop) {
    DuckDb database;
    TextSpool spool(validUtf8(fs::weakly_canonical(folder).filename().string()), options, limits,
                    stop, database);
    const std::vector<fs::path> paths = tablesIn(folder, spool);
    std::vector<std::string> names(paths.size());
    std::ranges::transform(paths, names.begin(), [&](const fs::path& path) {
        return validUtf8(path.lexically_relative(folder).string());
    });
    return joinedText(std::move(spool), names, [&](std::size_t place) {
        return textOf(std::make_unique<ByteSource>(paths[place]), options, limits, stop, database);
    });
}

} // namespace fraudlens::reading
