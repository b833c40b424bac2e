#include "core/table/sheet_text.h"

#include "core/base/format.h"
#include "core/table/cell_values.h"
#include "core/table/words.h"

#include <algorithm>

namespace fraudlens {
namespace {

bool runsAsFormula(std::string_view cell) {
    // Most cells begin with a letter or a digit.
    if (cell.empty() || (cell.front() >= '0' && cell.front() != '=' && cell.front() != '@' &&
                         static_cast<unsigned char>(cell.front()) < 0x80)) {
        return false;
    }
    cell = trimmed(cell);
    const auto startsWith = [&](std::initializer_list<std::string_view> signs) {
        return std::ranges::any_of(signs,
                                   [&](std::string_view sign) { return cell.starts_with(sign); });
    };
    return startsWith({"=", "@", "＝", "＠", "＋", "－"}) ||
           (startsWith({"+", "-"}) && !parseExact(cell) && !reading::readNumber(cell).any() &&
            !reading::isMissingValue(cell));
}

} // namespace

void appendQuoted(std::string& out, std::string_view cell, char separator) {
    if (std::ranges::none_of(cell, [separator](char letter) {
            return letter == separator || letter == '"' || letter == '\n' || letter == '\r';
        })) {
        out += cell;
        return;
    }
    out += '"';
    for (const char letter : cell) {
        out.append(letter == '"' ? 2 : 1, letter);
    }
    out += '"';
}

void appendCell(std::string& out, std::string_view cell, char separator) {
    runsAsFormula(cell) ? appendQuoted(out, "'" + std::string(cell), separator)
                        : appendQuoted(out, cell, separator);
}

std::string_view unguarded(std::string_view cell) {
    return cell.starts_with('\'') && !cell.ends_with('\'') && runsAsFormula(cell.substr(1))
               ? cell.substr(1)
               : cell;
}

std::string sheetLine(std::span<const std::string> cells, char separator) {
    std::string line;
    for (const std::string& cell : cells) {
        if (&cell != cells.data()) {
            line += separator;
        }
        appendCell(line, cell, separator);
    }
    return line + '\n';
}

} // namespace fraudlens
