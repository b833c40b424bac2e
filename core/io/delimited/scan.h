#pragma once

#include "core/base/progress.h"
#include "core/io/delimited/column_builder.h"

namespace fraudlens::reading {

/// What every step of reading one file shares.
struct ReadJob {
    const ByteSource& source;
    const Layout& layout;
    ReadOptions options;
    ReadOptions usual; ///< Settles what the file and the options leave open.
    ReadLimits limits;
    Progress progress;
    std::stop_token stop;
};

/// One pass over a file. A skipped column's entries stay empty.
struct FileScan {
    std::size_t rows = 0;
    std::vector<CellTally> tallies;
    std::vector<ColumnBuilder> columns;
    std::string fingerprint;
    std::string lastLine;
};

enum class Keep { Values, TalliesOnly };

[[nodiscard]] FileScan scanFile(const ReadJob& job, std::span<const ColumnPlan> plans, Keep keep);

} // namespace fraudlens::reading
