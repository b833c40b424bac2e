#pragma once

#include "core/base/posix/output_file.h"

#include <memory>
#include <span>
#include <vector>

namespace fraudlens {

/// How a table in text is written.
struct CsvDialect {
    char separator = ',';
    bool decimalComma = false;
    bool byteOrderMark = false;
};

/// Writes rows as a spreadsheet opens them: numbers as numbers, and all else as text that never
/// runs.
class RowWriter {
public:
    explicit RowWriter(const CsvDialect& dialect) : dialect_(dialect) {}
    virtual ~RowWriter() = default;

    virtual void cell(std::string_view text) = 0;
    /// In full; NaN is an empty cell.
    void number(double value);
    virtual void endRow() = 0;
    /// Hands the rows so far to whoever reads a pipe.
    virtual void flush() {}
    virtual void commit() = 0;

    void row(std::span<const std::string> cells) {
        for (const std::string& text : cells) {
            cell(text);
        }
        endRow();
    }

protected:
    CsvDialect dialect_;
};

/// Adds these names to a header. A column of the same name steps aside, or a reader would take it
/// for the new one; the result says so for each.
std::vector<std::string> appendColumns(std::vector<std::string>& header,
                                       const std::vector<std::string>& names);

/// A workbook if the name ends in .xlsx, else text. The cells that it is given follow `dialect`.
[[nodiscard]] std::unique_ptr<RowWriter> makeRowWriter(const Destination& destination,
                                                       const CsvDialect& dialect = {});

} // namespace fraudlens
