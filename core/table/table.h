#pragma once

#include "core/base/number_array.h"
#include "core/base/row.h"
#include "core/table/folding.h"
#include "core/table/read_options.h"

#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace fraudlens {

inline constexpr std::uint32_t missingCode = std::numeric_limits<std::uint32_t>::max();

inline constexpr double secondsPerDay = 86400;

/// A cell that is neither a value of its column's kind nor a usual way to write "missing".
struct StrayCell {
    std::size_t line = 0; ///< In the file, from 1.
    std::string text;
};

/// All that is needed to read the same column from another file.
struct ColumnSpec {
    std::string name;
    ColumnKind kind = ColumnKind::Number;
    std::vector<std::string> truthWords; ///< As in Column.
    bool numericCodes = false;
    bool foldsAddresses = true;

    bool operator==(const ColumnSpec&) const = default;
};

struct Column {
    std::string name;
    ColumnKind kind = ColumnKind::Number;
    /// For numbers, and for date-times as seconds since 1970. Missing and infinite cells are NaN.
    NumberArray numbers;
    /// For categories and text: each row's index into `levels`, or `missingCode`.
    std::vector<std::uint32_t> codes;
    std::vector<std::string> levels; ///< In order of first appearance.
    std::size_t missing = 0;

    /// For a category of truth values: the levels that stand for every spelling of no and of yes.
    std::vector<std::string> truthWords;
    /// A category of whole numbers, in which 91750.0 is 91750.
    bool numericCodes = false;
    /// Text with an @ is in lower case, so that an e-mail address is one value however it was
    /// typed.
    bool foldsAddresses = true;
    /// For each row, if any cell names one: a date-time's zone in minutes ahead of UTC, or a
    /// number's currency as `currencyName` takes it.
    std::vector<std::int16_t> marks;
    /// A date-time column may hold dates alone, or times of day alone as seconds since midnight.
    bool hasDate = true;
    bool hasClock = true;
    /// It was read with a decimal comma, or with the month first.
    bool secondReading = false;
    /// The file gave it no name, so it is called "Column 3".
    bool unnamed = false;
    /// Strays count as missing. Only the first few are kept.
    std::size_t strayCount = 0;
    std::vector<StrayCell> strays;
    /// A category of mostly numbers, with too many words among them to be strays.
    bool mostlyNumbers = false;

    [[nodiscard]] bool isCoded() const {
        return kind == ColumnKind::Category || kind == ColumnKind::Text;
    }
    [[nodiscard]] bool isMissing(Row row) const;
    [[nodiscard]] ColumnSpec spec() const {
        return {name, kind, truthWords, numericCodes, foldsAddresses};
    }

    /// A date-time by the clock that its cell was written in.
    [[nodiscard]] double localTime(Row row) const {
        return marks.empty() ? numbers[row] : numbers[row] + 60.0 * marks[row];
    }
    /// A cell for display; empty when it is missing.
    [[nodiscard]] std::string text(Row row) const;
    /// The same for a list, where long fractions are cut and sums of money line up.
    [[nodiscard]] std::string briefText(Row row) const;
};

/// Text is a category whose values seldom repeat.
[[nodiscard]] bool seldomRepeats(const Column& column);

/// A column of these rows' cells, in which the row `missingCode` gives a missing one.
[[nodiscard]] Column takeCells(const Column& column, std::span<const Row> rows);

/// A table's columns in their order, with a hash index of their names. To keep the index true, a
/// column changes only by leaving the list.
class ColumnList {
public:
    ColumnList() = default;
    ColumnList(std::vector<Column> columns);
    ColumnList(std::initializer_list<Column> columns) : ColumnList(std::vector(columns)) {}

    [[nodiscard]] std::size_t size() const { return columns_.size(); }
    [[nodiscard]] bool empty() const { return columns_.empty(); }
    [[nodiscard]] auto begin() const { return columns_.begin(); }
    [[nodiscard]] auto end() const { return columns_.end(); }
    [[nodiscard]] const Column& front() const { return columns_.front(); }
    [[nodiscard]] const Column& back() const { return columns_.back(); }
    [[nodiscard]] const Column& at(std::size_t place) const { return columns_.at(place); }
    [[nodiscard]] const Column& operator[](std::size_t place) const { return columns_[place]; }
    /// As `Table::find`.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

    void add(Column column);
    /// Hands the columns over, to be changed and put back, and is empty.
    [[nodiscard]] std::vector<Column> release();

private:
    std::vector<Column> columns_;
    std::unordered_map<std::string, std::vector<std::size_t>> placesByLowerName_;
};

/// What a workbook, a folder or the like held besides the table.
struct SourceNotes {
    struct LeftOut {
        std::string column; ///< Empty unless it is one.
        std::string message;
    };

    std::vector<std::string> sheets;
    std::string sheet;
    std::vector<std::string> joinedSheets;  ///< Where several like ones were read as one table.
    std::vector<std::string> sheetsLeftOut; ///< A sentence on each that is nearly like the table.
    std::size_t files = 1;
    std::vector<std::size_t> rowsOfFiles; ///< Of a folder, in their order.
    std::vector<LeftOut> leftOut;
};

/// A column of the table, and the one of a second file that it is matched with.
struct KeyPair {
    std::string own;
    std::string theirs;
    ColumnKind kind = ColumnKind::Text; ///< How another file's own column must be read.
    bool byDay = false;                 ///< Of dates, one of which has no clock.

    [[nodiscard]] std::string text() const { return own == theirs ? own : own + "=" + theirs; }
};

/// As the user would state them: "card=pan,time".
[[nodiscard]] std::string keysText(std::span<const KeyPair> keys);

/// How a list's lines become labels. It is settled once, so that a day's list without a fraud reads
/// alike.
struct ListRule {
    std::vector<KeyPair> keys;       ///< All must match.
    std::vector<std::string> header; ///< Of the lists that it was settled for; empty for any.
    std::string verdict; ///< The column that says which lines are positives; empty if all are.
    std::vector<std::string> positives; ///< Its values that were met, in lower case.
    std::vector<std::string> others;
    std::string where; ///< The user's own condition, in its place.
    std::string date;  ///< Of the report; may be empty.
};

/// Columns that came from a second file.
struct Addition {
    enum class Kind { Lookup, Positives };

    struct AddedColumn {
        std::string name;
        std::string theirName;
    };

    Kind kind = Kind::Lookup;
    std::string file;
    std::string key;
    std::string theirKey;
    /// For the first list of positives: the label of all lists, then its time if there is one.
    std::vector<AddedColumn> columns;
    std::size_t matchedRows = 0;
    std::size_t unmatchedRows = 0;
    std::size_t unusedKeys = 0; ///< Of the second file, which match no row.

    ListRule list;
    std::size_t otherLines = 0; ///< Of a list, which are no positives by its own word.
    std::vector<std::string> unseenReasons;
    std::vector<std::string> sheetsLeftOut; ///< As in SourceNotes. Models do not store this.
};

/// What was odd about a second file, in sentences; empty if nothing was.
[[nodiscard]] std::string remarksOn(const Addition& addition);
/// "customers.csv matches 13,622 rows on cc_num…"
[[nodiscard]] std::string matchSentence(const Addition& addition);

[[nodiscard]] std::string combinedFingerprint(std::string_view one, std::string_view other);

/// A file as it was read, with the lines of one payment folded into one row.
struct Table {
    std::string name;           ///< For titles and messages.
    std::filesystem::path path; ///< Empty for a table that came from no file.
    std::size_t rowCount = 0;
    ColumnList columns;

    ReadOptions stated;   ///< The options as they were given.
    ReadOptions resolved; ///< The same, with all that the file itself settled.
    /// Sixteen hex digits that change with the file's text. It guards against accident, not fraud.
    std::string fingerprint;
    bool hadTotalRow = false;   ///< A last row of sums, which was skipped.
    std::size_t titleLines = 0; ///< Lines of text above the header, which were skipped.
    SourceNotes notes;
    std::vector<Addition> additions;

    PaymentRule payments;
    std::shared_ptr<const Folding> folding; ///< Null while each line is a row.
                                            /// Where saved models have added their scores: the
                                            /// newest time that one was trained on.
    std::optional<double> testableFrom;
    std::string doubtfulKey; ///< Its values repeat, but not clearly as a payment's do.

    /// Between the table's rows and the file's lines, both from 0.
    [[nodiscard]] std::size_t lineCount() const {
        return folding ? folding->paymentOfLine.size() : rowCount;
    }
    [[nodiscard]] Row lineOf(Row row) const { return folding ? folding->lineOfPayment[row] : row; }
    [[nodiscard]] Row rowOfLine(Row line) const {
        return folding ? folding->paymentOfLine[line] : line;
    }

    /// The column of exactly this name, or else the only one that differs in letter case alone.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view column) const {
        return columns.find(column);
    }

    /// As `find`, but an unknown name is an InputError that lists the columns.
    [[nodiscard]] std::size_t require(std::string_view column) const;
};

/// These rows, which ascend, with only the values that they hold. Each keeps its line of the file.
[[nodiscard]] Table partOf(const Table& table, std::span<const Row> rows);
/// The same for columns alone.
[[nodiscard]] std::vector<Column> partOf(const ColumnList& columns, std::span<const Row> rows);

/// The name with the suffix added until no column has it.
[[nodiscard]] std::string freeName(const Table& table, std::string name, const std::string& suffix);

/// A number in full, with no exponent on a whole one: "4000000000000000", "0.125". Empty for NaN.
[[nodiscard]] std::string numberText(double value);

/// Seconds since 1970 as "2018-07-25 13:05:00".
[[nodiscard]] std::string dateTimeText(double seconds);

} // namespace fraudlens
