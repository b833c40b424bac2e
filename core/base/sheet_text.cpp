#include "core/base/sheet_text.h"

#include "core/base/format.h"

#include <algorithm>

namespace fraudlens {
namespace {

/// What follows the sign of a number in any dialect: "1.234,50", "$5", "5 €", "1e-05", "inf".
bool isUnsignedNumber(std::string_view text) {
    constexpr std::string_view numberBytes = "0123456789.,' %$€£¥\u00a0\u202f";
    return text.find_first_not_of(numberBytes) == std::string_view::npos || parseExact(text) ||
           text == "inf" || text == "Inf" || text == "Infinity";
}

bool runsAsFormula(std::string_view cell) {
    const std::size_t start = cell.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos) {
        return false;
    }
    const char first = cell[start];
    return first == '=' || first == '@' ||
           ((first == '+' || first == '-') && !isUnsignedNumber(cell.substr(start + 1)));
}

} // namespace

void appendCell(std::string& out, std::string_view cell, char separator) {
    const bool quoted = std::ranges::any_of(cell, [separator](char letter) {
        return letter == separator || letter == '"' || letter == '\n' || letter == '\r';
    });
    if (quoted) {
        out += '"';
    }
    if (runsAsFormula(cell)) {
        out += '\'';
    }
    if (!quoted) {
        out += cell;
        return;
    }
    for (const char letter : cell) {
        out.append(letter == '"' ? 2 : 1, letter);
    }
    out += '"';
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
