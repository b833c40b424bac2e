#pragma once

#include "core/table/ambiguity.h"
#include "core/table/read_limits.h"
#include "core/table/table.h"

#include <deque>

namespace fraudlens::reading {

/// A fault in a piece of text whose place in the file is not known yet.
class LineFault : public std::runtime_error {
public:
    LineFault(std::size_t lineInPiece, const std::string& cause, bool final = true)
        : std::runtime_error(cause), line(lineInPiece), isFinal(final) {}

    std::size_t line; ///< From 0.
    bool isFinal;     ///< No text that follows could mend it.
};

[[nodiscard]] constexpr bool isLineEnd(char letter) {
    return letter == '\n' || letter == '\r';
}

/// A CSV tokeniser: cuts text into records and cells. A quote counts only where it opens a cell, so
/// `5" disk` is plain text. Cells stay valid as long as the splitter and its text do.
class CellSplitter {
public:
    CellSplitter(std::string_view text, char separator, const ReadLimits& limits = {})
        : at_(text.data()), end_(text.data() + text.size()), separator_(separator),
          limits_(limits) {}

    [[nodiscard]] bool done() const { return at_ == end_; }
    /// The line ends passed so far, those inside quotes included.
    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] std::string_view rest() const { return {at_, end_}; }

    [[nodiscard]] bool endsCell(const char* place) const {
        return place == end_ || *place == separator_ || isLineEnd(*place);
    }

    /// Reads one cell, untrimmed and without its quotes, and stops at its end.
    std::string_view cell();
    /// Passes a cell that the caller has read from `rest()` itself.
    void skipTo(const char* cellEnd) { at_ = cellEnd; }
    /// From a cell's end: passes the separator, or is false at the end of the record.
    bool nextCell() {
        const bool more = at_ != end_ && *at_ == separator_;
        at_ += more ? 1 : 0;
        return more;
    }
    /// Passes what is left of this line.
    void nextLine();

    /// Reads one record and passes its line end.
    void record(std::vector<std::string_view>& cells);

    /// Passes the next record if it holds nothing but separators, spaces and empty quotes.
    bool skipBlankRecord();

private:
    std::string_view quotedCell(const char* quote);
    [[noreturn]] void failLongCell(bool quoted) const;

    const char* at_;
    const char* end_;
    char separator_;
    ReadLimits limits_;
    std::size_t line_ = 0;
    std::deque<std::string> unescaped_;
};

[[nodiscard]] std::string pastColumnLimit(const ReadLimits& limits);

/// The length of the whole records at the start of `text`, which may break off anywhere.
[[nodiscard]] std::size_t wholeRecords(std::string_view text, char separator);

/// The last line that holds a cell, without its line end.
[[nodiscard]] std::string_view lastLineOf(std::string_view text, char separator);

} // namespace fraudlens::reading
