#pragma once

#include "core/base/error.h"
#include "core/base/posix/child_process.h"
#include "core/io/duckdb/frames.h"

#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <variant>

namespace fraudlens::reading {

/// A database in memory, in the helper program fraudlens-duckdb. Debian 12 lacks DuckDB's library,
/// so the helper looks for it: at $FRAUDLENS_DUCKDB, or else in the bundle, the system's folders
/// and the active conda environment.
class DuckDb {
public:
    /// It ends the database.
    class Failure : public InputError {
        using InputError::InputError;
    };

    /// False if the library is not installed.
    [[nodiscard]] bool start(const std::stop_token& stop);

    /// Null, a DOUBLE or a VARCHAR, which are the only types that a query may give.
    using Value = std::variant<std::monostate, double, std::string>;

    /// Calls `onRow` as the rows are made, so that they are never all in memory.
    void query(const std::string& sql, const std::stop_token& stop,
               const std::function<void(std::span<const Value>)>& onRow);

private:
    /// What follows the kind is valid until the next call.
    std::pair<Frame, std::string_view> nextFrame(const std::stop_token& stop);
    std::string_view take(std::size_t bytes, const std::stop_token& stop);

    std::unique_ptr<ChildProcess> helper_;
    std::string received_;
    std::size_t taken_ = 0;
};

} // namespace fraudlens::reading
