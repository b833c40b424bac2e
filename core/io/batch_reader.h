#pragma once

#include "core/io/formats/kept_pipes.h"
#include "core/io/formats/table_source.h"
#include "core/io/row_writer.h"
#include "core/table/table.h"

#include <memory>
#include <span>
#include <stop_token>

namespace fraudlens {

/// Some consecutive rows of a file.
struct Batch {
    std::size_t firstRow = 0;
    /// The wanted columns alone, in the order and with the names of their specs.
    Table table;

    std::size_t columnCount = 0; ///< Of the file.
    std::string cellText;
    std::vector<std::size_t> cellEnds;

    /// The original text of any of the file's columns, untrimmed, without its enclosing quotes.
    [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const {
        const std::size_t index = row * columnCount + column;
        const std::size_t begin = index == 0 ? 0 : cellEnds[index - 1];
        return std::string_view(cellText).substr(begin, cellEnds[index] - begin);
    }
};

/// Reads a file a few megabytes at a time, so that memory does not grow with its rows.
class BatchReader {
public:
    /// A wanted column that the file lacks is an InputError that names it, unless it is one of
    /// `ifPresent`, which follow the others in each table. `usual` is how the training file was
    /// read (Table::resolved); it settles a decimal mark or date order that this file leaves open.
    /// The file is checked from end to end first, so its faults are thrown here.
    BatchReader(reading::TableText text, std::span<const ColumnSpec> wanted,
                std::span<const ColumnSpec> ifPresent = {}, const ReadOptions& usual = {},
                std::stop_token stop = {});
    ~BatchReader();
    BatchReader(const BatchReader&) = delete;
    BatchReader& operator=(const BatchReader&) = delete;

    /// The header's own cells, which may be empty or repeated; else names as readTable gives them.
    [[nodiscard]] const std::vector<std::string>& header() const;
    [[nodiscard]] bool hasRows() const;
    [[nodiscard]] CsvDialect dialect() const;
    /// The share of the file that has been read.
    [[nodiscard]] double progress() const;

    /// Nothing after the last row. A batch is never empty, and only the last has under `leastRows`.
    [[nodiscard]] std::optional<Batch> next(std::stop_token stop = {}, std::size_t leastRows = 0);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// A whole file with its wanted columns read as a BatchReader would, and the rest as usual.
[[nodiscard]] Table readTableLike(const std::filesystem::path& path,
                                  std::span<const ColumnSpec> wanted, const ReadOptions& options,
                                  const ReadOptions& usual, std::stop_token stop = {},
                                  const KeptPipes& pipes = {});

/// The cells of one typed or pasted line, at whichever usual separator it uses.
[[nodiscard]] std::vector<std::string> splitLine(std::string_view line);

/// A table of one row, from one cell for each column. An empty cell is missing; one that is no
/// value of its column's kind is an InputError that names the column.
[[nodiscard]] Table makeRow(std::span<const ColumnSpec> columns, std::span<const std::string> cells,
                            const ReadOptions& usual = {});

} // namespace fraudlens
