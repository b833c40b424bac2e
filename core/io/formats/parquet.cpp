#include "core/base/error.h"
#include "core/base/format.h"
#include "core/io/formats/table_source.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <unicode/timezone.h>
#include <utility>

namespace fraudlens::reading {
namespace {

using DuckRow = std::span<const DuckDb::Value>;

/// The file holds UTC, and pandas notes each column's zone beside it.
std::map<std::string, std::string> zonesOfColumns(const std::string& path, TextSpool& spool) {
    std::map<std::string, std::string> zones;
    spool.database().query(
        fmt::format("SELECT decode(value) FROM parquet_kv_metadata('{}') WHERE key = 'pandas'",
                    path),
        spool.stop(), [&](DuckRow row) {
            auto notes = nlohmann::json::parse(std::get<std::string>(row[0]), nullptr, false);
            const nlohmann::json::json_pointer zone("/metadata/timezone");
            for (const auto& column : notes.is_object() ? notes["columns"] : nlohmann::json()) {
                if (column.contains(zone) && column[zone].is_string() &&
                    column.value("field_name", nlohmann::json()).is_string()) {
                    zones[column["field_name"]] = column[zone];
                }
            }
        });
    return zones;
}

/// How one column is asked for, and written as text.
class ParquetColumn {
public:
    ParquetColumn(std::size_t place, std::string_view type, const std::string& zone)
        : isDecimal_(type.starts_with("DECIMAL")) {
        if (type == "TIMESTAMP WITH TIME ZONE") {
            // DuckDB would write it in the machine's own zone.
            selected_ = fmt::format("epoch_us(#{})::DOUBLE", place);
            const bool isOffset = zone.starts_with('+') || zone.starts_with('-');
            zone_.reset(icu::TimeZone::createTimeZone(
                icu::UnicodeString::fromUTF8(isOffset ? "GMT" + zone : zone)));
        } else {
            selected_ = fmt::format("#{}::{}", place, type == "DOUBLE" ? "DOUBLE" : "VARCHAR");
        }
    }

    [[nodiscard]] const std::string& selected() const { return selected_; }

    [[nodiscard]] std::string text(const DuckDb::Value& value, const TextSpool& spool) const {
        if (const auto* number = std::get_if<double>(&value)) {
            return zone_                 ? localTime(*number)
                   : std::isnan(*number) ? "NaN"
                                         : spool.numberCell(*number);
        }
        const auto* text = std::get_if<std::string>(&value);
        return text == nullptr ? "" : isDecimal_ ? spool.numberCell(*text) : *text;
    }

private:
    [[nodiscard]] std::string localTime(double microseconds) const {
        const double seconds = std::floor(microseconds / 1e6);
        const double fraction = microseconds - 1e6 * seconds;
        std::int32_t standard = 0;
        std::int32_t summer = 0;
        UErrorCode status = U_ZERO_ERROR;
        zone_->getOffset(1000 * seconds, 0, standard, summer, status);
        const int minutes = (standard + summer) / 60'000;
        return fmt::format("{}{}{}{:02}:{:02}", dateTimeText(seconds + 60 * minutes),
                           fraction > 0 ? fmt::format(".{:06.0f}", fraction) : "",
                           minutes < 0 ? '-' : '+', std::abs(minutes) / 60, std::abs(minutes) % 60);
    }

    std::string selected_;
    bool isDecimal_;
    std::unique_ptr<icu::TimeZone> zone_; ///< One that is not known is UTC.
};

/// Empty if the column is read.
std::string_view whyLeftOut(std::string_view name, std::string_view type) {
    if (type.ends_with(']') || type.starts_with("STRUCT") || type.starts_with("MAP") ||
        type.starts_with("UNION")) {
        return "its cells hold lists or records";
    }
    return name.starts_with("__index_level_") && (type == "BIGINT" || type == "INTEGER")
               ? "it holds pandas's row numbers"
               : "";
}

std::vector<ParquetColumn> writeHeader(const std::string& path, const std::string& table,
                                       TextSpool& spool) {
    std::map<std::string, std::string> zones = zonesOfColumns(path, spool);
    std::vector<ParquetColumn> columns;
    std::size_t place = 0;
    spool.database().query("SELECT column_name, column_type FROM (DESCRIBE FROM " + table + ")",
                           spool.stop(), [&](DuckRow row) {
                               const auto& name = std::get<std::string>(row[0]);
                               const auto& type = std::get<std::string>(row[1]);
                               ++place;
                               if (const std::string_view cause = whyLeftOut(name, type);
                                   !cause.empty()) {
                                   spool.notes().leftOut.push_back(
                                       {name, fmt::format("{} is left out, as {}.", name, cause)});
                                   return;
                               }
                               spool.cell(name);
                               columns.emplace_back(place, type, zones[name]);
                           });
    spool.endRow();
    if (columns.empty()) {
        const std::vector<SourceNotes::LeftOut>& nested = spool.notes().leftOut;
        spool.fail("it has no column of plain values. " +
                   (nested.empty() ? "" : nested.front().message));
    }
    return columns;
}

void copyRows(const std::string& path, TextSpool& spool) {
    const std::string table = fmt::format("read_parquet('{}')", path);
    const std::vector<ParquetColumn> columns = writeHeader(path, table, spool);
    spool.database().query(
        fmt::format("SELECT sum(num_rows)::DOUBLE FROM parquet_file_metadata('{}')", path),
        spool.stop(), [&](DuckRow row) {
            spool.requireRoomFor(std::get<double>(row[0]), static_cast<double>(columns.size()));
        });
    std::vector<std::string> selected(columns.size());
    std::ranges::transform(columns, selected.begin(), &ParquetColumn::selected);
    spool.database().query(
        fmt::format("SELECT {} FROM {}", fmt::join(selected, ", "), table), spool.stop(),
        [&](DuckRow row) {
            bool filled = false;
            for (std::size_t place = 0; place < columns.size(); ++place) {
                const std::string text = columns[place].text(row[place], spool);
                filled |= !text.empty();
                // A row with nothing in it is still a row, which an empty line of text is not.
                spool.cell(filled || place + 1 < columns.size() ? std::string_view(text) : "NA");
            }
            spool.endRow();
        });
}

TableText parquetText(const ByteSource& file, TextSpool&& spool) {
    const OpenFile opened = file.asFile();
    const std::string path = opened.path();
    std::string lack;
    try {
        lack = spool.database().start(spool.stop()) ? "" : "It was not found.";
    } catch (const std::runtime_error& error) {
        lack = fmt::format("It did not start: {}.", error.what());
    }
    if (!lack.empty()) {
        spool.fail("this is a Parquet file, which needs DuckDB's library. " + lack +
                   " Install conda-forge's libduckdb, and activate its environment or set "
                   "FRAUDLENS_DUCKDB to the path of libduckdb.so.");
    }
    try {
        copyRows(path, spool);
    } catch (const DuckDb::Failure& failure) {
        std::string cause = failure.what();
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
