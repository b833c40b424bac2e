#include "core/io/delimited/head.h"

#include "core/io/delimited/cell_splitter.h"
#include "core/io/delimited/encoding.h"
#include "core/table/cell_values.h"
#include "core/table/words.h"

#include <algorithm>
#include <map>

namespace fraudlens::reading {
namespace {

bool isBlankCell(const std::string& cell) {
    return trimmed(cell).empty();
}

std::size_t prevailingWidth(std::span<const HeadRecord> records) {
    std::map<std::size_t, std::size_t> counts;
    for (const HeadRecord& record : records) {
        ++counts[record.cells.size()];
    }
    // Notes above a short table may outnumber its rows, but they are narrow.
    const auto weight = [](const auto& entry) {
        return std::pair(entry.second * std::min<std::size_t>(entry.first, 4), entry.first);
    };
    const std::size_t width =
        counts.empty() ? 1 : std::ranges::max_element(counts, {}, weight)->first;
    const bool trailingSeparator =
        width > 1 && counts.contains(width - 1) && std::ranges::all_of(records, [&](auto& record) {
            return record.cells.size() != width || record.fits(width - 1);
        });
    return std::max<std::size_t>(1, trailingSeparator ? width - 1 : width);
}

Head splitAt(std::string_view text, bool complete, char separator, const ReadLimits& limits) {
    constexpr std::size_t mostRecords = 200;
    constexpr std::size_t mostFaults = 10;
    if (const std::size_t whole = complete ? 0 : wholeRecords(text, separator); whole > 0) {
        text = text.substr(0, whole);
    }
    Head head{.separator = separator};
    CellSplitter splitter(text, separator, limits);
    std::vector<std::string_view> cells;
    std::size_t faults = 0;
    while (!splitter.done() && head.records.size() < mostRecords && faults < mostFaults) {
        if (splitter.skipBlankRecord()) {
            continue;
        }
        HeadRecord& record = head.records.emplace_back();
        record.offset = text.size() - splitter.rest().size();
        record.line = splitter.line();
        try {
            splitter.record(cells);
            std::ranges::transform(cells, std::back_inserter(record.cells), validUtf8);
        } catch (const LineFault& fault) {
            record.fault = fault.what();
            splitter.nextLine();
            ++faults;
        }
    }
    head.width = prevailingWidth(head.records);
    return head;
}

/// Rows of one width speak for a separator, and so do cells that come out as values: `0,125;0` is
/// regular at either mark, but gives two numbers only at the semicolon.
double regularity(const Head& head) {
    constexpr std::size_t cellsTried = 400;
    double fitting = 0;
    double values = 0;
    std::size_t tried = 0;
    for (auto record = head.records.rbegin(); record != head.records.rend(); ++record) {
        if (head.width > 1 && record->fits(head.width)) {
            ++fitting;
            for (std::size_t cell = 0; cell < head.width && tried < cellsTried; ++cell, ++tried) {
                values += isValue(record->cells[cell]) ? 1 : 0;
            }
        }
    }
    return fitting == 0 ? 0 : fitting / head.records.size() * (1 + values / tried);
}

/// With one decimal comma on each line, commas cut a table as regularly as its own separator does.
bool commasAreDecimal(const Head& byComma, const Head& other) {
    const auto fitting = [](const Head& head) {
        return std::ranges::count_if(
            head.records, [&](const HeadRecord& record) { return record.fits(head.width); });
    };
    return byComma.separator == ',' && other.width > 1 && fitting(other) >= fitting(byComma) &&
           std::ranges::any_of(other.records.back().cells, [](const std::string& cell) {
               return cell.find(',') != std::string::npos && isValue(cell);
           });
}

} // namespace

bool isValue(std::string_view cell) {
    return readNumber(trimmed(cell)).any() || readDateTime(trimmed(cell)).any();
}

bool HeadRecord::fits(std::size_t width) const {
    return cells.size() >= width &&
           std::ranges::all_of(std::span(cells).subspan(width), isBlankCell);
}

std::size_t HeadRecord::filled() const {
    return cells.size() - static_cast<std::size_t>(std::ranges::count_if(cells, isBlankCell));
}

Head splitHead(std::string_view text, bool complete, std::optional<char> separator,
               const ReadLimits& limits) {
    Head best = splitAt(text, complete, separator.value_or(','), limits);
    double bestScore = regularity(best);
    // On a tie the later one wins: commas turn up inside cells most often, tabs least.
    for (const char other : std::string_view(separator ? "" : "|;\t")) {
        if (text.find(other) == std::string_view::npos) {
            continue;
        }
        Head head = splitAt(text, complete, other, limits);
        const double score = regularity(head);
        // A row that is past the column limit at this separator alone must be refused for that.
        const bool onlyOneToCut =
            bestScore == 0 && !head.records.empty() && head.records.front().cells.size() != 1;
        if ((score > 0 && (score >= bestScore || commasAreDecimal(best, head))) || onlyOneToCut) {
            best = std::move(head);
            bestScore = score;
        }
    }
    return best;
}

} // namespace fraudlens::reading
