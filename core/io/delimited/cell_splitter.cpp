#include "core/io/delimited/cell_splitter.h"

#include "core/base/format.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens::reading {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool isPadding(char letter, char separator) {
    return (letter == ' ' || letter == '\t') && letter != separator;
}

/// The place of the quote that ends a cell whose content starts at `from`.
std::size_t closingQuote(std::string_view text, std::size_t from) {
    std::size_t quote = text.find('"', from);
    while (quote != nowhere && quote + 1 < text.size() && text[quote + 1] == '"') {
        quote = text.find('"', quote + 2);
    }
    return quote;
}

/// Most programs that write tabs quote nothing. There a quote is text unless it closes its cell
/// without taking in other rows. `after` follows it, and may go on beyond its end unless it is
/// `whole`.
bool isBareQuote(std::string_view after, char separator, bool whole) {
    if (separator != '\t') {
        return false;
    }
    const std::size_t longest = ReadLimits().cellBytes;
    const std::size_t close = closingQuote(after.substr(0, longest + 2), 0);
    const std::string_view content = after.substr(0, std::min(close, longest));
    if (content.find('\t') != nowhere && content.find('\n') != nowhere) {
        return true;
    }
    if (close == nowhere) {
        return whole || after.size() > longest;
    }
    const std::size_t next = after.find_first_not_of(' ', close + 1);
    return next != nowhere && after[next] != separator && !isLineEnd(after[next]);
}

bool opensCell(std::string_view text, std::size_t quote, char separator) {
    while (quote > 0 && isPadding(text[quote - 1], separator)) {
        --quote;
    }
    return quote == 0 || text[quote - 1] == separator || isLineEnd(text[quote - 1]);
}

} // namespace

std::string_view CellSplitter::cell() {
    const char* const begin = at_;
    const char* place = at_;
    while (place != end_ && isPadding(*place, separator_)) {
        ++place;
    }
    if (place != end_ && *place == '"' && !isBareQuote({place + 1, end_}, separator_, true)) {
        return quotedCell(place);
    }
    while (!endsCell(place)) {
        ++place;
    }
    if (static_cast<std::size_t>(place - begin) > limits_.cellBytes) {
        failLongCell(false);
    }
    at_ = place;
    return {begin, place};
}

std::string_view CellSplitter::quotedCell(const char* quote) {
    const std::string_view after(quote + 1, end_);
    const std::string_view content = after.substr(0, closingQuote(after, 0));
    if (content.size() > limits_.cellBytes) {
        failLongCell(true);
    }
    if (content.size() == after.size()) {
        throw LineFault(line_, "a quote is opened and never closed. The file may be cut off.",
                        false);
    }
    const char* place = quote + content.size() + 2;
    while (place != end_ && isPadding(*place, separator_)) {
        ++place;
    }
    if (!endsCell(place)) {
        throw LineFault(line_, "text follows a cell's closing quote. A quote inside a quoted cell "
                               "must be doubled.");
    }
    at_ = place;
    bool escaped = false;
    for (std::size_t index = 0; index < content.size(); ++index) {
        const char letter = content[index];
        escaped = escaped || letter == '"';
        line_ += letter == '\n' || (letter == '\r' && after[index + 1] != '\n') ? 1 : 0;
    }
    if (!escaped) {
        return content;
    }
    std::string& plain = unescaped_.emplace_back();
    for (std::size_t index = 0; index < content.size(); index += content[index] == '"' ? 2 : 1) {
        plain += content[index];
    }
    return plain;
}

void CellSplitter::failLongCell(bool quoted) const {
    throw LineFault(line_,
                    fmt::format("a cell is longer than the limit of {} MiB.{}",
                                formatNumber(static_cast<double>(limits_.cellBytes) / 0x1p20),
                                quoted ? " Its closing quote may be missing." : ""));
}

void CellSplitter::nextLine() {
    while (at_ != end_ && !isLineEnd(*at_)) {
        ++at_;
    }
    if (at_ != end_) {
        at_ += rest().starts_with("\r\n") ? 2 : 1;
        ++line_;
    }
}

void CellSplitter::record(std::vector<std::string_view>& cells) {
    cells.clear();
    do {
        if (cells.size() == limits_.columns) {
            throw LineFault(line_, pastColumnLimit(limits_));
        }
        cells.push_back(cell());
    } while (nextCell());
    nextLine();
}

bool CellSplitter::skipBlankRecord() {
    constexpr char dosEndOfFile = '\x1A';
    const char* place = at_;
    while (place != end_ && !isLineEnd(*place)) {
        if (*place == separator_ || *place == ' ' || *place == '\t' || *place == dosEndOfFile) {
            ++place;
        } else if (std::string_view(place, end_).starts_with("\"\"") && endsCell(place + 2)) {
            place += 2;
        } else {
            return false;
        }
    }
    // The block reader breaks off at a record past the limits, so it must not pass as blank.
    if (const auto length = static_cast<std::size_t>(place - at_);
        length > limits_.cellBytes ||
        (length >= limits_.columns &&
         static_cast<std::size_t>(std::count(at_, place, separator_)) >= limits_.columns)) {
        return false;
    }
    at_ = place;
    nextLine();
    return true;
}

std::string pastColumnLimit(const ReadLimits& limits) {
    return fmt::format("the row is past the limit of {} columns.", formatCount(limits.columns));
}

std::size_t wholeRecords(std::string_view text, char separator) {
    // A final CR may be half of a line end.
    if (text.ends_with('\r')) {
        text.remove_suffix(1);
    }
    std::vector<std::pair<std::size_t, std::size_t>> quoted;
    for (std::size_t quote = text.find('"'); quote != nowhere; quote = text.find('"', quote + 1)) {
        if (opensCell(text, quote, separator) &&
            !isBareQuote(text.substr(quote + 1), separator, false)) {
            const std::size_t close = std::min(closingQuote(text, quote + 1), text.size());
            quoted.emplace_back(quote, close);
            quote = close;
        }
    }
    std::size_t end = text.size();
    while (end > 0) {
        if (!quoted.empty() && end <= quoted.back().second + 1) {
            end = quoted.back().first;
            quoted.pop_back();
        } else if (isLineEnd(text[end - 1])) {
            break;
        } else {
            --end;
        }
    }
    return end;
}

std::string_view lastLineOf(std::string_view text, char separator) {
    const std::size_t filled = text.find_last_not_of(std::string(" \t\r\n\"\x1A") + separator);
    if (filled == nowhere) {
        return {};
    }
    const std::size_t start = text.find_last_of("\r\n", filled) + 1;
    return text.substr(start, text.find_first_of("\r\n", filled) - start);
}

} // namespace fraudlens::reading
