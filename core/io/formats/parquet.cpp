#include "core/base/error.h"
#include "core/base/posix/machine.h"
#include "core/io/formats/duckdb.h"
#include "core/io/formats/table_source.h"

#include <fmt/format.h>
#include <utility>

#include <algorithm>
#include <cmath>

namespace fraudlens::reading {
namespace {

using DuckRow = std::span<const DuckDb::Value>;

/// Writes the header, and gives the expression for each of its columns.
std::vector<std::string> selectFlatColumns(const DuckDb& database, const std::string& table,
                                           TextSpool& spool) {
    std::vector<std::string> selected;
    std::size_t place = 0;
    database.query(
        "SELECT column_name, column_type FROM (DESCRIBE FROM " + table + ")", [&](DuckRow row) {
            const auto name = std::get<std::string_view>(row[0]);
            const auto type = std::get<std::string_view>(row[1]);
            ++place;
            if (type.ends_with(']') || type.starts_with("STRUCT") || type.starts_with("MAP") ||
                type.starts_with("UNION")) {
                spool.notes().leftOut.push_back(
                    {std::string(name),
                     fmt::format("{} is left out, as its cells hold lists or records.", name)});
                return;
            }
            spool.cell(name);
            const bool writtenByUs =
                type == "DOUBLE" || (type.starts_with("DECIMAL") && !type.ends_with(",0)"));
            selected.push_back(fmt::format("#{}::{}", place, writtenByUs ? "DOUBLE" : "VARCHAR"));
        });
    spool.endRow();
    if (selected.empty()) {
        const std::vector<SourceNotes::LeftOut>& nested = spool.notes().leftOut;
        spool.fail("it has no column of plain values. " +
                   (nested.empty() ? "" : nested.front().message));
    }
    return selected;
}

void copyRows(const DuckDb& database, const std::string& path, TextSpool& spool) {
    const std::string table = fmt::format("read_parquet('{}')", path);
    const std::vector<std::string> selected = selectFlatColumns(database, table, spool);
    database.query(
        fmt::format("SELECT sum(num_rows)::DOUBLE FROM parquet_file_metadata('{}')", path),
        [&](DuckRow row) {
            spool.requireRoomFor(std::get<double>(row[0]), static_cast<double>(selected.size()));
        });
    database.query(
        fmt::format("SELECT {} FROM {}", fmt::join(selected, ", "), table), [&](DuckRow row) {
            // A row with nothing in it is still a row, which an empty line of text is not.
            bool filled = std::ranges::any_of(row, [](const DuckDb::Value& value) {
                return value.index() != 0 && value != DuckDb::Value("");
            });
            for (const DuckDb::Value& value : row) {
                if (const auto* number = std::get_if<double>(&value)) {
                    spool.cell(std::isnan(*number) ? "NaN" : spool.numberCell(*number));
                } else {
                    const auto* text = std::get_if<std::string_view>(&value);
                    spool.cell(!std::exchange(filled, true) ? "NA" : text != nullptr ? *text : "");
                }
            }
            spool.endRow();
        });
}

TableText parquetText(const ByteSource& file, TextSpool&& spool) {
    const OpenFile opened = file.asFile();
    const std::string path = opened.path();
    try {
        if (!DuckDb::use(static_cast<double>(availableMemory()) / 2,
                         [&](const DuckDb& database) { copyRows(database, path, spool); })) {
            spool.fail("this is a Parquet file, which needs DuckDB's library. Install "
                       "conda-forge's libduckdb, and activate its environment or set "
                       "FRAUDLENS_DUCKDB to the path of libduckdb.so.");
        }
    } catch (const InputError&) {
        throw;
    } catch (const std::runtime_error& error) {
        std::string cause = error.what();
        if (const std::size_t at = cause.find(path); at != std::string::npos) {
            cause.replace(at, path.size(), file.name());
        }
        spool.fail("this Parquet file cannot be read; it may be cut off or damaged (" + cause +
                   ").");
    }
    TableText text = std::move(spool).finish(TextSpool::FirstRow::IsHeader);
    text.hasDateType = true;
    return text;
}

bool isParquet(const ByteSource& file) {
    // A table in text may begin with a column named PAR1.
    const std::string start = file.start(8);
    return start.starts_with("PAR1") && std::ranges::any_of(start, [](char byte) {
               return static_cast<unsigned char>(byte) < ' ' && byte != '\t' && byte != '\n' &&
                      byte != '\r';
           });
}

} // namespace

TableSource parquetSource() {
    return {isParquet, parquetText};
}

} // namespace fraudlens::reading
