#include "core/io/formats/open_text.h"

#include "core/base/error.h"
#include "core/base/posix/machine.h"
#include "core/io/delimited/unpacker.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace fraudlens::reading {

namespace {

const TableSource* sourceOf(const ByteSource& file) {
    static const std::array sources{xlsxSource(), odsSource(), xlsSource(), parquetSource(),
                                    arffSource()};
    const auto* found =
        std::ranges::find_if(sources, [&](const TableSource& one) { return one.claims(file); });
    return found == sources.end() ? nullptr : found;
}

/// Text is unpacked as it is read. A workbook or a Parquet file is read out of order, so it is
/// unpacked first. Nothing if the file packs neither.
std::unique_ptr<ByteSource> unpackedWhole(const ByteSource& file, TextSpool spool) {
    constexpr std::size_t blockBytes = 256 << 10;
    Unpacker unpacker(file);
    std::string block(4, '\0');
    block.resize(unpacker.read(block.data(), block.size()));
    if (block != "PK\3\4" && block != "\xD0\xCF\x11\xE0" && block != "PAR1") {
        return nullptr;
    }
    while (!block.empty()) {
        spool.append(block);
        block.resize(blockBytes);
        block.resize(unpacker.read(block.data(), block.size()));
    }
    return std::move(spool).finish(TextSpool::FirstRow::Unknown).bytes;
}

} // namespace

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
    const TableSource* source = sourceOf(*file);
    if (auto inner = source != nullptr
                         ? nullptr
                         : unpackedWhole(*file, {file->name(), options, limits, stop, database})) {
        source = sourceOf(*inner);
        if (source != nullptr) {
            file = std::move(inner);
        }
    }
    TableText text = [&] {
        if (source == nullptr) {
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
