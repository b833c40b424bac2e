#include "core/io/formats/open_text.h"

#include "core/base/error.h"
#include "core/base/posix/machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace fraudlens::reading {

std::unique_ptr<ByteSource> drained(std::string name, int descriptor, std::string_view start,
                                    const std::stop_token& stop) {
    constexpr int millisecondsBetweenStops = 50;
    constexpr std::size_t pipeBytes = 64 << 10;
    OpenFile file = OpenFile::inMemory();
    file.append(start);
    std::size_t room = availableMemory() / 2;
    for (std::string block; readReady(descriptor, block, pipeBytes, millisecondsBetweenStops) != 0;
         block.clear()) {
        throwIfStopped(stop);
        if (block.size() > room) {
            throw InputError(name + ": it is past the limit of the memory that is available.");
        }
        room -= block.size();
        file.append(block);
    }
    return std::make_unique<ByteSource>(std::move(name), std::move(file));
}

TableText textOf(std::unique_ptr<ByteSource> file, const ReadOptions& options,
                 const ReadLimits& limits, const std::stop_token& stop) {
    DuckDb database;
    return textOf(std::move(file), options, limits, stop, database);
}

TableText textOf(std::unique_ptr<ByteSource> file, const ReadOptions& options,
                 const ReadLimits& limits, const std::stop_token& stop, DuckDb& database) {
    static const std::array sources{xlsxSource(), odsSource(), xlsSource(), parquetSource(),
                                    arffSource()};
    const auto* source =
        std::ranges::find_if(sources, [&](const TableSource& one) { return one.claims(*file); });
    TableText text = [&] {
        if (source == sources.end()) {
            return TableText{std::move(file), options};
        }
        TableText converted =
            source->toText(*file, TextSpool(file->name(), options, limits, stop, database));
        file->requireUnchanged();
        return converted;
    }();
    if (options.sheet && text.notes.sheets.empty()) {
        text.bytes->fail("this is not a workbook, so it has no sheets.");
    }
    return text;
}

TableText openText(const std::filesystem::path& path, const ReadOptions& options,
                   const ReadLimits& limits, const std::stop_token& stop, const KeptPipes& pipes) {
    std::error_code error;
    if (std::filesystem::is_directory(path, error) && path != "-") {
        return folderText(path, options, limits, stop);
    }
    const bool pipe = path == "-" || std::filesystem::is_fifo(path, error);
    return textOf(pipe ? pipes.open(path, stop) : std::make_unique<ByteSource>(path), options,
                  limits, stop);
}

} // namespace fraudlens::reading
