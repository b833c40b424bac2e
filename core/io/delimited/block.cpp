#include "core/io/delimited/block.h"

#include "core/base/format.h"
#include "core/io/delimited/encoding.h"
#include "core/io/delimited/short_decimal.h"
#include "core/table/sheet_text.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <fast_float/fast_float.h>
#include <fmt/format.h>

namespace fraudlens::reading {
namespace {

char decimalMarkOf(const ColumnPlan& plan) {
    return plan.second ? ',' : '.';
}

/// Adds a number that has no sign but a minus and no mark but the decimal one. False if it is the
/// block's first that could also be a thousand, which the general path keeps as the example.
[[gnu::always_inline]] inline bool addBare(Piece& piece, double value, bool marked,
                                           bool likeThousand) {
    CellTally& tally = piece.tally;
    if (likeThousand && tally.ambiguous == 0) {
        return false;
    }
    std::size_t& ofThisMark = piece.plan.second ? tally.onlySecond : tally.onlyFirst;
    ++(likeThousand ? tally.ambiguous : marked ? ofThisMark : tally.alike);
    piece.numbers.push_back(value);
    return true;
}

/// Nearly every cell of a large file is a short decimal. Parsing it where it stands also finds its
/// end, so its bytes are read once.
[[gnu::always_inline]] inline bool addInPlace(Piece& piece, CellSplitter& splitter) {
    const ShortDecimal number = readShortDecimal(splitter.rest(), decimalMarkOf(piece.plan));
    if (number.end == nullptr || !splitter.endsCell(number.end)) {
        return false;
    }
    const bool likeThousand = number.decimals == 3 && number.wholeDigits <= 3 &&
                              *(number.end - 4 - number.wholeDigits) != '0';
    if (!addBare(piece, number.value, number.decimals > 0, likeThousand)) {
        return false;
    }
    splitter.skipTo(number.end);
    return true;
}

/// Any other bare number: one in quotes, with an exponent, or with every digit that a double has.
bool addParsed(Piece& piece, std::string_view cell) {
    const char mark = decimalMarkOf(piece.plan);
    double value = 0;
    const auto [end, error] = fast_float::from_chars_advanced(
        cell.data(), cell.data() + cell.size(), value,
        fast_float::parse_options(fast_float::chars_format::general, mark));
    if (error != std::errc() || end != cell.data() + cell.size() || !std::isfinite(value)) {
        return false;
    }
    cell.remove_prefix(cell.front() == '-' ? 1 : 0);
    const auto whole = static_cast<std::size_t>(std::ranges::find(cell, mark) - cell.begin());
    const bool marked = whole < cell.size();
    const bool likeThousand = whole + 4 == cell.size() && whole >= 1 && whole <= 3 &&
                              cell.front() != '0' &&
                              std::ranges::all_of(cell.substr(whole + 1), isDigit);
    return (cell.size() > whole + 2 || !isDigitString(cell)) &&
           addBare(piece, value, marked, likeThousand);
}

[[noreturn]] void failRagged(const Layout& layout, std::size_t line, std::size_t cells,
                             bool atEnd) {
    const std::size_t width = layout.names.size();
    std::string_view hint;
    if (cells > width) {
        hint = " A cell that holds the separator must be in quotes.";
    } else if (atEnd) {
        hint = " The file may be cut off.";
    }
    throw LineFault(line, fmt::format("the row has {}, but the {} has {}.{}",
                                      formatCount(cells, "cell", "cells"),
                                      layout.headerCells.empty() ? "first row" : "header",
                                      formatCount(width), hint));
}

void parseRow(CellSplitter& splitter, const Layout& layout, std::span<Piece> pieces,
              const ReadLimits& limits) {
    const std::size_t line = splitter.line();
    const bool commaParts = layout.separator == ',';
    std::size_t cells = 0;
    for (Piece& piece : pieces) {
        if (cells > 0 && !splitter.nextCell()) {
            failRagged(layout, line, cells, splitter.done());
        }
        ++cells;
        if (piece.plan.skipped) {
            splitter.cell();
            continue;
        }
        if (piece.plan.kind == ColumnKind::Number && !(piece.plan.second && commaParts) &&
            addInPlace(piece, splitter)) {
            continue;
        }
        const std::size_t cellLine = splitter.line();
        piece.add(splitter.cell(), cellLine);
    }
    bool surplus = false;
    while (splitter.nextCell()) {
        surplus = !trimmed(splitter.cell()).empty() || surplus;
        if (++cells > limits.columns) {
            throw LineFault(line, pastColumnLimit(limits));
        }
    }
    if (surplus) {
        failRagged(layout, line, cells, false);
    }
    splitter.nextLine();
}

} // namespace

void Piece::restart(const ColumnPlan& next) {
    plan = next;
    numbers.clear();
    marks.clear();
    missing = 0;
    tally = {};
    strayCount = 0;
    strays.clear();
    codes.clear();
    levels.clear();
    index.clear();
}

void Piece::add(std::string_view cell, std::size_t line) {
    cell = trimmed(cell);
    if (plan.isCoded()) {
        codes.push_back(index.codeOf(cell.starts_with('\'') ? unguarded(cell) : cell, levels));
        return;
    }
    const bool number = plan.kind == ColumnKind::Number;
    if (number && addParsed(*this, cell)) {
        return;
    }
    Readings readings = number ? readNumber(cell) : readDateTime(cell);
    if (!number && (plan.stated || plan.numbersAreDates) && !readings.any()) {
        readings = readNumberAsDate(cell);
    } else if (const auto truth = number && plan.stated ? truthOf(cell) : std::nullopt) {
        readings.first = readings.second = *truth ? 1 : 0;
    }
    if (readings.mark != 0 || readings.zoned) {
        marks.resize(numbers.size());
        marks.push_back(readings.mark);
    }
    const double value = plan.second ? readings.second : readings.first;
    numbers.push_back(std::isnan(value) ? noValue : value);
    missing += std::isnan(value) ? 1 : 0;
    if (!readings.any() && isMissingValue(cell)) {
        return;
    }
    tally.add(readings, cell, line);
    if (std::isnan(value) && ++strayCount <= straysKept) {
        strays.push_back({line, shortened(cell)});
    }
}

bool findRow(CellSplitter& splitter, const Layout& layout) {
    const auto isAt = [&](const std::string& line) {
        const std::string_view rest = splitter.rest();
        return !line.empty() && rest.starts_with(line) &&
               (rest.size() == line.size() || isLineEnd(rest[line.size()]));
    };
    while (!splitter.done()) {
        if (layout.names.size() > 1 && (isAt(layout.headerLine) || isAt(layout.totalLine))) {
            std::vector<std::string_view> cells;
            splitter.record(cells);
        } else if (!splitter.skipBlankRecord()) {
            return true;
        }
    }
    return false;
}

void TextBlock::parse(const Layout& layout, std::span<const ColumnPlan> plans,
                      const ReadLimits& limits) {
    if (!isAscii(text)) {
        text = validUtf8(text);
    }
    pieces.resize(plans.size());
    for (std::size_t column = 0; column < plans.size(); ++column) {
        pieces[column].restart(plans[column]);
    }
    fault.reset();
    splitter.emplace(text, layout.separator, limits);
    try {
        for (rows = 0; findRow(*splitter, layout); ++rows) {
            parseRow(*splitter, layout, pieces, limits);
        }
    } catch (const LineFault& found) {
        fault = found;
    }
    lines = splitter->line();
}

} // namespace fraudlens::reading
