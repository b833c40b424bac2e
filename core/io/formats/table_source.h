#pragma once

#include "core/base/posix/open_file.h"
#include "core/io/delimited/byte_source.h"
#include "core/io/formats/duckdb.h"
#include "core/table/read_limits.h"
#include "core/table/table.h"

#include <memory>
#include <stop_token>

namespace fraudlens::reading {

/// Any source as delimited text, so that kinds, roles, findings and limits have one path.
struct TableText {
    std::unique_ptr<ByteSource> bytes;
    ReadOptions options; ///< Those that were stated, and those that the format settles.
    SourceNotes notes;
    /// The format has dates of its own, so text that might be either of two dates stays text.
    bool hasDateType = false;
};

/// Writes one source's rows as comma-separated text in memory, and stops it at the limits.
class TextSpool {
public:
    TextSpool(std::string name, ReadOptions options, const ReadLimits& limits, std::stop_token stop,
              DuckDb& database);

    [[nodiscard]] const ReadOptions& stated() const { return text_.options; }
    [[nodiscard]] const ReadLimits& limits() const { return limits_; }
    [[nodiscard]] const std::stop_token& stop() const { return stop_; }
    [[nodiscard]] SourceNotes& notes() { return text_.notes; }
    /// The files of a folder share it, as it takes longer to start than a small file to read.
    [[nodiscard]] DuckDb& database() const { return *database_; }

    void cell(std::string_view text);
    void endRow();
    /// Whole lines that are text already.
    void append(std::string_view lines);

    /// A number that reads back as itself under the options of the finished text.
    [[nodiscard]] std::string numberCell(double value) const;
    /// The same from its digits and a point. A whole number, which may be an id, keeps every digit.
    [[nodiscard]] std::string numberCell(std::string_view digits) const;
    /// For a column whose format knows better than its cells show.
    void suggestKind(const std::string& column, ColumnKind kind);

    /// Each throws the InputError that names the limit.
    void requireRoomFor(double rows, double columns) const;
    void requireMemory(double bytes) const;
    [[noreturn]] void fail(std::string_view cause) const;

    enum class FirstRow { IsHeader, Unknown };
    [[nodiscard]] TableText finish(FirstRow first,
                                   std::vector<ByteSource::JoinedFile> parts = {}) &&;

private:
    std::string name_;
    ReadLimits limits_;
    std::stop_token stop_;
    DuckDb* database_;
    double memory_;
    TableText text_;
    OpenFile file_ = OpenFile::inMemory();
    std::string pending_;
    double written_ = 0;
    std::size_t rows_ = 0;
    std::size_t cellsInRow_ = 0;
};

/// One format of file. A new one is a file that returns this, and a line in open_text.cpp.
struct TableSource {
    /// By content, never by name.
    bool (*claims)(const ByteSource& file);
    TableText (*toText)(const ByteSource& file, TextSpool&& spool);
};

[[nodiscard]] TableSource xlsxSource();
[[nodiscard]] TableSource odsSource();
[[nodiscard]] TableSource xlsSource();
[[nodiscard]] TableSource parquetSource();
[[nodiscard]] TableSource arffSource();

} // namespace fraudlens::reading
