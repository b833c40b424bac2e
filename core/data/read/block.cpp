#include "core/data/read/block.h"

#include "core/base/format.h"
#include "core/data/read/encoding.h"
#include "core/data/words.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

namespace fraudlens::reading {
namespace {

/// Nearly every cell of a large file is a bare number. Parsing it where it stands also finds its
/// end, so its bytes are read once. Gives that end, or null if the cell needs the general path.
template <class IsEnd>
[[gnu::always_inline]] inline const char* addBareNumber(Piece& piece, std::string_view text,
                                                        const IsEnd& isEnd) {
    constexpr std::ptrdiff_t longestBare = 40;
    const char mark = piece.plan.second ? ',' : '.';
    const char* const begin = text.data();
    double value = 0;
    const auto [end, error] = fast_float::from_chars_advanced(
        begin, begin + text.size(), value,
        fast_float::parse_options(fast_float::chars_format::general, mark));
    if (error != std::errc() || !isEnd(end) || !(std::abs(value) < 1e15) ||
        end - begin > longestBare) {
        return nullptr;
    }
    const bool marked = std::find(begin, end, mark) != end;
    if (!marked) {
        if (end - begin >= 10 && *begin == '0') {
            return nullptr; // Perhaps a digit string.
        }
        ++piece.tally.alike;
    } else if (const char* const digits = begin + (*begin == '-' ? 1 : 0);
               end - digits <= 7 && end - digits >= 5 && end[-4] == mark && *digits != '0' &&
               isDigit(end[-3]) && isDigit(end[-2])) {
        if (piece.tally.ambiguous == 0) {
            return nullptr; // The general path keeps it as the example.
        }
        ++piece.tally.ambiguous;
    } else {
        ++(piece.plan.second ? piece.tally.onlySecond : piece.tally.onlyFirst);
    }
    piece.numbers.push_back(value);
    return end;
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

void parseRow(Splitter& splitter, const Layout& layout, std::span<Piece> pieces,
              const ReadLimits& limits) {
    const std::size_t line = splitter.line();
    const auto endsCell = [&](const char* place) { return splitter.endsCell(place); };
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
        if (piece.plan.kind == ColumnKind::Number && !(piece.plan.second && commaParts)) {
            if (const char* const end = addBareNumber(piece, splitter.rest(), endsCell)) {
                splitter.skipTo(end);
                continue;
            }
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

void Piece::restart(const Plan& next) {
    plan = next;
    numbers.clear();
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
        codes.push_back(index.codeOf(cell, levels));
        return;
    }
    const bool number = plan.kind == ColumnKind::Number;
    const auto endsCell = [&](const char* place) { return place == cell.data() + cell.size(); };
    if (number && !cell.empty() && addBareNumber(*this, cell, endsCell) != nullptr) {
        return;
    }
    Readings readings = number ? readNumber(cell) : readDateTime(cell);
    if (!number && plan.stated && !readings.any()) {
        readings = readNumberAsDate(cell);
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

bool findRow(Splitter& splitter, const Layout& layout) {
    const std::string& header = layout.headerLine;
    while (!splitter.done()) {
        const std::string_view rest = splitter.rest();
        if (layout.names.size() > 1 && !header.empty() && rest.starts_with(header) &&
            (rest.size() == header.size() || isLineEnd(rest[header.size()]))) {
            std::vector<std::string_view> cells;
            splitter.record(cells);
        } else if (!splitter.skipBlankRecord()) {
            return true;
        }
    }
    return false;
}

void Block::parse(const Layout& layout, std::span<const Plan> plans, const ReadLimits& limits) {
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
