#include "core/io/formats/table_source.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/posix/machine.h"
#include "core/io/delimited/cell_splitter.h"
#include "core/table/sheet_text.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens::reading {

TextSpool::TextSpool(std::string name, ReadOptions options, const ReadLimits& limits,
                     std::stop_token stop, DuckDb& database)
    : name_(std::move(name)), limits_(limits), stop_(std::move(stop)), database_(&database),
      memory_(static_cast<double>(limits.memoryBytes ? *limits.memoryBytes : availableMemory())),
      text_{.options = std::move(options)} {}

void TextSpool::cell(std::string_view text) {
    if (text.size() > limits_.cellBytes) {
        fail(fmt::format("a cell in row {} is past the limit of {} bytes.", rows_ + 1,
                         formatCount(limits_.cellBytes)));
    }
    if (++cellsInRow_ > limits_.columns) {
        fail(pastColumnLimit(limits_));
    }
    pending_ += cellsInRow_ > 1 ? "," : "";
    appendQuoted(pending_, text, ',');
    append({});
}

void TextSpool::endRow() {
    constexpr std::size_t titleRows = 100;
    cellsInRow_ = 0;
    if (++rows_ > limits_.rows + titleRows) {
        requireRoomFor(static_cast<double>(rows_), 1);
    }
    append("\n");
}

void TextSpool::append(std::string_view lines) {
    constexpr std::size_t blockBytes = 256 << 10;
    pending_ += lines;
    if (pending_.size() >= blockBytes) {
        throwIfStopped(stop_);
        requireMemory(written_ += static_cast<double>(pending_.size()));
        file_.append(pending_);
        pending_.clear();
    }
}

std::string TextSpool::numberCell(double value) const {
    std::string text = numberText(value);
    // With a stated decimal comma, which is for cells of text, 1.234 would be a thousand.
    if (stated().decimal == DecimalMark::Comma) {
        std::ranges::replace(text, '.', ',');
    }
    return text;
}

std::string TextSpool::numberCell(std::string_view digits) const {
    const std::size_t point = std::min(digits.find('.'), digits.size());
    const std::string_view whole = digits.substr(0, point);
    if (!whole.empty() && std::ranges::all_of(whole, isDigit) &&
        digits.find_first_not_of('0', point + 1) == std::string_view::npos) {
        return std::string(whole);
    }
    const std::optional<double> value = parseExact(digits);
    return value ? numberCell(*value) : std::string(digits);
}

void TextSpool::suggestKind(const std::string& column, ColumnKind kind) {
    text_.options.kinds.try_emplace(column, kind);
}

void TextSpool::requireRoomFor(double rows, double columns) const {
    if (columns > static_cast<double>(limits_.columns)) {
        fail(pastColumnLimit(limits_));
    }
    if (rows > static_cast<double>(limits_.rows + 1)) {
        fail(fmt::format("the table is past the limit of {} rows.", formatCount(limits_.rows)));
    }
    requireMemory(rows * columns * sizeof(std::uint32_t));
}

void TextSpool::requireMemory(double bytes) const {
    // The table that is made of this text needs as much again.
    if (2 * bytes > memory_) {
        fail(fmt::format("it expands past the limit of the {} MiB of memory that is available.",
                         formatCount(memory_ / 0x1p20)));
    }
}

void TextSpool::fail(std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", name_, cause));
}

TableText TextSpool::finish(FirstRow first, std::vector<ByteSource::JoinedFile> parts) && {
    file_.append(pending_);
    text_.bytes = std::make_unique<ByteSource>(name_, std::move(file_));
    text_.bytes->startsWithHeader = first == FirstRow::IsHeader;
    text_.bytes->fromTypedCells = true;
    text_.bytes->parts = std::move(parts);
    ReadOptions& options = text_.options;
    options.separator = ',';
    options.encoding = "UTF-8";
    return std::move(text_);
}

} // namespace fraudlens::reading
