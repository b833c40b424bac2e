#include "core/base/format.h"
#include "core/io/delimited/head.h"
#include "core/table/cell_values.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <algorithm>
#include <set>

namespace fraudlens::reading {
namespace {

/// Tells a row of names from a row of data, by comparing it with the rows below.
class HeaderTest {
public:
    HeaderTest(const Head& head, std::span<const ColumnSpec> expected)
        : head_(head), holdsValues_(head.width) {
        for (const ColumnSpec& column : expected) {
            expected_.insert(lowerCase(column.name));
        }
        constexpr std::size_t rowsTried = 20;
        const std::size_t count = std::min(rowsTried, (head.records.size() + 1) / 2);
        for (std::size_t column = 0; column < head.width; ++column) {
            int balance = 0;
            bool any = false;
            for (const HeadRecord& record : std::span(head.records).last(count)) {
                if (record.fits(head.width) && !isMissingValue(trimmed(record.cells[column]))) {
                    const bool value = isValue(record.cells[column]);
                    any = any || value;
                    balance += value ? 1 : -1;
                }
            }
            holdsValues_[column] = any && balance >= 0;
        }
    }

    [[nodiscard]] bool hasValueColumns() const {
        return std::ranges::count(holdsValues_, true) > 0;
    }

    [[nodiscard]] bool looksLikeNames(std::size_t index) const {
        const HeadRecord& record = head_.records[index];
        if (!record.fits(head_.width)) {
            return false;
        }
        std::size_t wordsOverValues = 0;
        std::size_t values = 0;
        std::size_t recurring = 0;
        for (std::size_t column = 0; column < head_.width; ++column) {
            const std::string_view cell = trimmed(record.cells[column]);
            if (expected_.contains(lowerCase(cell)) && !isValue(cell)) {
                return true;
            }
            if (isValue(cell)) {
                ++values;
            } else if (holdsValues_[column]) {
                wordsOverValues += isMissingValue(cell) ? 0 : 1;
            } else {
                recurring += !cell.empty() && recursBelow(index, column) ? 1 : 0;
            }
        }
        if (values > 0 && countsColumns(record, wordsOverValues > 0) &&
            !countsColumns(head_.records.back(), true)) {
            return true;
        }
        if (hasValueColumns()) {
            return wordsOverValues > 0 && wordsOverValues >= values + (recurring > 0 ? 1 : 0);
        }
        return values == 0 && 2 * recurring < head_.width;
    }

    /// Whether a row under a header holds more of it: words or nothing over every column of values.
    [[nodiscard]] bool continuesHeader(std::size_t index) const {
        if (index + 1 >= head_.records.size() || !head_.records[index].fits(head_.width)) {
            return false;
        }
        bool wordOverValues = false;
        for (std::size_t column = 0; column < head_.width; ++column) {
            const std::string_view cell = trimmed(head_.records[index].cells[column]);
            if (isValue(cell) || (!isMissingValue(cell) && recursBelow(index, column))) {
                return false;
            }
            wordOverValues |= holdsValues_[column] && !isMissingValue(cell);
        }
        return wordOverValues;
    }

    /// How many of a row's cells could name a column: not a unit, a type or a mere X1, X2.
    [[nodiscard]] std::size_t countNames(std::size_t index) const {
        std::set<std::string> names;
        std::size_t expected = 0;
        for (const std::string& untrimmed : head_.records[index].cells) {
            const std::string cell = lowerCase(trimmed(untrimmed));
            const NameWords words(cell);
            const bool numbered =
                words.size() == 2 && isDigit(cell.back()) && words.has(hint::placeholder);
            const bool unit = cell.starts_with('(') || cell.starts_with('[') ||
                              readNumber("1 " + std::string(trimmed(untrimmed))).any() ||
                              words.has(hint::unitOrType) || cell.find('/') != std::string::npos;
            expected += expected_.contains(cell) ? 1 : 0;
            if (!cell.empty() && !numbered && !unit) {
                names.insert(cell);
            }
        }
        return names.size() + expected;
    }

private:
    [[nodiscard]] bool recursBelow(std::size_t index, std::size_t column) const {
        const HeadRecord& record = head_.records[index];
        return std::ranges::any_of(std::span(head_.records).subspan(index + 1), [&](auto& other) {
            // Files that were joined end to end repeat their whole header.
            return other.fits(head_.width) && other.cells[column] == record.cells[column] &&
                   other.cells != record.cells;
        });
    }

    /// Numbers serve as names when they count up: 0, 1, 2, 3, or 2021, 2022.
    static bool countsColumns(const HeadRecord& record, bool besideNames) {
        std::vector<double> numbers;
        for (const std::string& cell : record.cells) {
            if (isValue(cell)) {
                numbers.push_back(parseExact(trimmed(cell)).value_or(noValue));
            }
        }
        const auto breaksRun = [](double one, double next) { return next != one + 1; };
        return numbers.size() >= 2 &&
               std::ranges::adjacent_find(numbers, breaksRun) == numbers.end() &&
               (besideNames || (numbers.front() == 0 && numbers.size() >= 4) ||
                (numbers.front() >= 1900 && numbers.back() <= 2100));
    }

    const Head& head_;
    std::vector<bool> holdsValues_;
    std::set<std::string> expected_;
};

bool isLoneTitle(const HeadRecord& record, std::size_t width) {
    return width > 2 && record.filled() == 1 && !isMissingValue(trimmed(record.cells.front())) &&
           !isValue(record.cells.front());
}

} // namespace

TableStart findStart(const Head& head, std::optional<bool> header,
                     std::span<const ColumnSpec> expected) {
    constexpr std::size_t longestTitle = 50;
    const std::vector<HeadRecord>& records = head.records;
    const HeaderTest test(head, expected);

    // A spreadsheet pads a title to the table's width, so the header is the fullest row of names.
    std::optional<std::size_t> names;
    for (std::size_t index = 0; index < std::min(records.size(), longestTitle); ++index) {
        const HeadRecord& record = records[index];
        const bool full = record.fits(head.width) && 2 * record.filled() > head.width;
        const bool named = (index == 0 || index + 1 < records.size()) && test.looksLikeNames(index);
        if (named && !isLoneTitle(record, head.width) &&
            (!names || record.filled() > records[*names].filled())) {
            names = index;
        }
        const bool reachesTheEdge = full && !trimmed(record.cells[head.width - 1]).empty();
        if (reachesTheEdge || (full && (!named || !test.hasValueColumns()))) {
            break;
        }
    }
    if (names) {
        constexpr std::size_t mostHeaderRows = 3;
        TableStart start{*names, header.value_or(true)};
        while (start.header && start.headerRows < mostHeaderRows &&
               test.continuesHeader(*names + start.headerRows)) {
            // The row below takes over only if it is clearly the better names.
            if (test.countNames(*names + start.headerRows) >
                test.countNames(*names + start.namesRow) * 3 / 2) {
                start.namesRow = start.headerRows;
            }
            ++start.headerRows;
        }
        return start;
    }
    // With no header to vouch for it, only a line of plain words is a title. Any other row of the
    // wrong width is a fault to report.
    std::size_t first = 0;
    while (first + 1 < records.size() && isLoneTitle(records[first], head.width)) {
        ++first;
    }
    const bool misfitNames =
        !records[first].fits(head.width) && std::ranges::none_of(records[first].cells, isValue);
    return {first, header.value_or(misfitNames)};
}

} // namespace fraudlens::reading
