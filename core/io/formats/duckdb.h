#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>

namespace fraudlens::reading {

/// A database in memory, through DuckDB's C library. Debian 12 lacks that, so it is loaded on first
/// use: from $FRAUDLENS_DUCKDB, the system's folders or the active conda environment.
class DuckDb {
public:
    /// Calls `work` on another thread, and waits for it; false if the library is not installed. The
    /// database loads and downloads no extensions. Its failures are std::runtime_errors.
    [[nodiscard]] static bool use(double memoryBytes,
                                  const std::function<void(const DuckDb&)>& work);

    ~DuckDb();
    DuckDb(const DuckDb&) = delete;
    DuckDb& operator=(const DuckDb&) = delete;

    /// Null, a DOUBLE or a VARCHAR, which are the only types that a query may give.
    using Value = std::variant<std::monostate, double, std::string_view>;

    /// Calls `onRow` as the rows are made, so that they are never all in memory.
    void query(const std::string& sql,
               const std::function<void(std::span<const Value>)>& onRow) const;

private:
    DuckDb(double memoryBytes, unsigned threads);

    void* database_ = nullptr;
    void* connection_ = nullptr;
};

} // namespace fraudlens::reading
