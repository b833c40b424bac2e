#pragma once

#include "core/io/formats/kept_pipes.h"
#include "core/io/formats/table_source.h"

namespace fraudlens::reading {

/// A file of any format, a folder of like files, a pipe, or `-` for standard input.
[[nodiscard]] TableText openText(const std::filesystem::path& path, const ReadOptions& options,
                                 const ReadLimits& limits, const std::stop_token& stop,
                                 const KeptPipes& pipes = {});

/// The same for bytes that are open already.
[[nodiscard]] TableText textOf(std::unique_ptr<ByteSource> file, const ReadOptions& options,
                               const ReadLimits& limits, const std::stop_token& stop);

/// The same for one of many files.
[[nodiscard]] TableText textOf(std::unique_ptr<ByteSource> file, const ReadOptions& options,
                               const ReadLimits& limits, const std::stop_token& stop,
                               DuckDb& database);

/// All that a pipe gives until it closes, after the bytes that were read from it already.
[[nodiscard]] std::unique_ptr<ByteSource>
drained(std::string name, int descriptor, std::string_view start, const std::stop_token& stop);

/// The rows of every table in a folder and below it, in the order of their names.
[[nodiscard]] TableText folderText(const std::filesystem::path& folder, const ReadOptions& options,
                                   const ReadLimits& limits, const std::stop_token& stop);

inline constexpr std::string_view standardInputName = "standard input";

} // namespace fraudlens::reading
