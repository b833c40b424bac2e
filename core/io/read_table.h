#pragma once

#include "core/base/progress.h"
#include "core/io/formats/kept_pipes.h"
#include "core/table/ambiguity.h"
#include "core/table/read_limits.h"
#include "core/table/table.h"

#include <stop_token>

namespace fraudlens {

/// Reads a file of any format, a folder of like files, or `-` for standard input. All text in the
/// result is valid UTF-8.
[[nodiscard]] Table readTable(const std::filesystem::path& path, const ReadOptions& options = {},
                              const Progress& progress = {}, std::stop_token stop = {},
                              const ReadLimits& limits = {}, const KeptPipes& pipes = {});

/// The same for a file's bytes in memory.
[[nodiscard]] Table readTableText(std::string name, std::string_view bytes,
                                  const ReadOptions& options = {}, const ReadLimits& limits = {});

/// The column of `table` that a list's header names, or else `otherwise`. It reads only the list's
/// start.
[[nodiscard]] std::optional<std::size_t> columnToList(const Table& table,
                                                      const std::filesystem::path& list,
                                                      std::optional<std::size_t> otherwise);

} // namespace fraudlens
