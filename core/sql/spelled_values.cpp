#include "core/sql/spelled_values.h"

#include "core/table/cell_values.h"

#include <array>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ranges>

namespace fraudlens::sql {
namespace {

/// Of a number that is sure to be finite.
const std::string finiteExponent = "(?:[eE](?:-[0-9]+|[+]?0*[12]?[0-9]{1,2}))?";
const std::string plainNumber = "^[-+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)" + finiteExponent + "$";

/// Without a class of characters, which in a database of plain bytes would hold single bytes.
std::string anyOf(std::span<const std::string_view> texts) {
    std::vector<std::string> choices;
    for (const std::string_view text : texts) {
        std::string& choice = choices.emplace_back();
        for (const char letter : text) {
            choice += std::string_view("$?.()+\\").find(letter) == std::string_view::npos
                          ? std::string{letter}
                          : std::string{'\\', letter};
        }
    }
    return fmt::format("(?:{})", fmt::join(choices, "|"));
}

std::string isNoValue(const Dialect& dialect, const CellText& cell) {
    std::string test = fmt::format(
        "{0} IS NULL OR {0} = '' OR {1}", cell.text,
        isAnyWord(dialect, cell.text,
                  fmt::format("{} {}", reading::missingWords, reading::missingValueWords)));
    for (const std::string& stray : cell.strays) {
        test += fmt::format(" OR {} = {}", cell.text, dialect.text(stray));
    }
    return test;
}

struct DateShape {
    std::string pattern;
    std::string_view parts; ///< The groups of the year, the month, the day and the rest.
};

std::vector<DateShape> dateShapes(std::optional<DateOrder> order) {
    const std::string year = "([0-9]{4}|[0-9]{2})";
    const std::string day = "([0-9]{1,2})";
    const std::string month = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
                              "(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";
    const std::string ordinal = "(?:st|nd|rd|th)?";
    const std::string rest = "([^0-9].*)?$";
    std::vector<DateShape> shapes{
        {"^([0-9]{4})[-/.] *" + day + "[-/.]" + day + rest, "$1|$2|$3|$4"},
        {"^((?:19|20|21)[0-9]{2})([01][0-9])([0-3][0-9])([^0-9].*|[0-9]{6})?$", "$1|$2|$3|$4"},
        {"^([0-9]{1,2}:.*)$", "1970|1|1|$1"},
        {"^" + month + "[ ./-]*" + day + ordinal + "[ ,/-]+" + year + rest, "$3|$1|$2|$4"},
        {"^([0-9]{4})[-/.]? *" + month + "[ .,/-]*" + day + rest, "$1|$2|$3|$4"},
        {"^" + day + ordinal + "[-/.]? *" + month + "[ .,/-]*" + year + rest, "$3|$2|$1|$4"},
        {"^" + day + "[.] *(0?[1-9]|1[0-2])[.]" + year + rest, "$3|$2|$1|$4"}};
    if (order) {
        shapes.push_back({"^" + day + "[-/.] *" + day + "[-/.]" + year + rest,
                          order == DateOrder::DayFirst ? "$3|$2|$1|$4" : "$3|$1|$2|$4"});
    }
    return shapes;
}

std::string partOf(const std::string& parts, int fromOne) {
    return fmt::format("SPLIT_PART({}, '|', {})", parts, fromOne);
}

/// 0 for one that is empty.
std::string numberPart(const Dialect& dialect, const std::string& parts, int fromOne) {
    return dialect.asDouble("'0' || " + partOf(parts, fromOne));
}

/// "year|month|day|rest", or NULL.
std::string dateParts(Layers& layers, const CellText& cell, std::optional<DateOrder> order) {
    const Dialect& dialect = layers.dialect;
    const std::string text = layers.let(
        fmt::format("CASE WHEN {} THEN NULL ELSE {} END", isNoValue(dialect, cell),
                    dialect.replace("LOWER(" + cell.text + ")",
                                    "^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[ ,.]*", "")));
    std::string cases = "CASE";
    for (const auto& [pattern, parts] : dateShapes(order)) {
        cases += fmt::format(" WHEN {} THEN {}", dialect.matches(text, pattern),
                             dialect.replace(text, pattern, std::string(parts)));
    }
    return layers.let(cases + " END");
}

/// "hours|minutes|seconds|fraction|am or pm|sign|hours|minutes", the last three of the zone; or
/// NULL.
std::string clockParts(Layers& layers, const std::string& date) {
    constexpr std::string_view pattern =
        "^[t ,:_]*([01]?[0-9]|2[0-4])[:.]?([0-5][0-9])(?:[:.]?([0-5][0-9]|60)(?:[.,]([0-9]*))?)? "
        "*(am|pm)? *"
        "(?:z|utc|gmt)?(?:([-+])([01]?[0-9]):?([0-5][0-9])? *(?:utc)?)?$";
    const std::string rest = partOf(date, 4);
    return layers.let(
        fmt::format("CASE WHEN {} = '' THEN '|||||||' WHEN {} THEN NULL WHEN {} THEN {} END", rest,
                    layers.dialect.matches(rest, "^[t ,:_]*24[:.]?[0-9:.]*[1-9]"),
                    layers.dialect.matches(rest, pattern),
                    layers.dialect.replace(rest, pattern, "$1|$2|$3|$4|$5|$6|$7|$8")));
}

/// A spreadsheet's count of days, or Unix time.
std::string numberAsDate(Layers& layers, const std::string& text) {
    const std::string value = layers.let(fmt::format("CASE WHEN {} THEN {} END",
                                                     layers.dialect.matches(text, plainNumber),
                                                     layers.dialect.asDouble(text)));
    return fmt::format(
        "CASE WHEN {0} >= 1e4 AND {0} < 1e5 THEN FLOOR(({0} - 25569) * 86400e0 + 5e-1) "
        "WHEN {0} >= 1e8 AND {0} < 1e11 THEN {0} WHEN {0} >= 1e11 AND {0} < 1e13 THEN {0} / 1e3 "
        "END",
        value);
}

} // namespace

std::string isAnyWord(const Dialect& dialect, const std::string& text, std::string_view words) {
    std::vector<std::string_view> each;
    for (const auto word : words | std::views::split(' ')) {
        each.emplace_back(word.begin(), word.end());
    }
    return dialect.matches(text, "(?i)^" + anyOf(each) + "$");
}

std::string ifFilled(const Dialect& dialect, const std::string& text) {
    return fmt::format("CASE WHEN {0} <> '' AND NOT {1} THEN {0} END", text,
                       isAnyWord(dialect, text, reading::missingWords));
}

std::string spelledNumber(const Dialect& dialect, const std::string& text, bool decimalComma) {
    const std::string_view point = decimalComma ? "," : ".";
    const std::string group =
        fmt::format("(?:[{}]|{})", decimalComma ? "." : ",", anyOf(reading::groupingSpaces()));
    const std::string digits =
        fmt::format("(?:(?:[1-9][0-9]{{0,2}}(?:{0}[0-9]{{2,3}})*{0}[0-9]{{3}}|[0-9]+)(?:[{1}][0-9]*"
                    ")?|[{1}][0-9]+){2}",
                    group, point, finiteExponent);
    const std::string minus = anyOf(reading::minusSpellings());
    const std::string beside =
        fmt::format("(?:[ ()+%]|\u00a0|{}|{})*", minus, anyOf(reading::currencySigns()));
    const std::string body = dialect.extract(text, fmt::format("([0-9{}](?:.*[0-9])?)", point));
    const std::string plain = fmt::format(
        "REPLACE({}, ',', '.')", dialect.replace(body, fmt::format("[^0-9eE+{}-]", point), ""));
    const std::string twoSignsOrOneBracket = fmt::format(
        "^[^0-9]*(?:[(+]|{0})(?:[^0-9]*(?:[(+]|{0})|.*[0-9][^0-9]*{0}[^0-9]*$)|^[^(]*[)]|[(][^)]*$",
        minus);
    return fmt::format(
        "CASE WHEN {} THEN NULL WHEN {} THEN CASE WHEN {} THEN -1 ELSE 1 END * {} END",
        dialect.matches(text, twoSignsOrOneBracket),
        dialect.matches(text, "^" + beside + digits + beside + "$"),
        dialect.matches(text, fmt::format("^[^0-9]*(?:[(]|{0})|{0}[^0-9]*$", minus)),
        dialect.asDouble(plain));
}

std::string readNumber(Layers& layers, const CellText& cell, bool decimalComma,
                       const std::string& isTyped) {
    const Dialect& dialect = layers.dialect;
    return layers.let(fmt::format(
        "CASE WHEN {}{} THEN {} WHEN {} THEN NULL WHEN {} THEN 1e0 WHEN {} THEN 0e0 ELSE "
        "COALESCE({}, {}) END",
        decimalComma ? isTyped + " AND " : "", dialect.matches(cell.text, plainNumber),
        dialect.asDouble(cell.text), isNoValue(dialect, cell),
        isAnyWord(dialect, cell.text, "true yes t y"),
        isAnyWord(dialect, cell.text, "false no f n"),
        spelledNumber(dialect, cell.text, decimalComma),
        dialect.failure(fmt::format("{} holds a cell that is no number with a decimal {}",
                                    cell.column, decimalComma ? "comma" : "point"),
                        cell.text)));
}

std::string currencyBeside(Layers& layers, const std::string& text) {
    const Dialect& dialect = layers.dialect;
    const std::string sign = layers.let(
        dialect.replace(text,
                        fmt::format("[-0-9.,()+%]|{}|{}", anyOf(reading::groupingSpaces()),
                                    anyOf(reading::minusSpellings())),
                        ""));
    std::string cases = "CASE " + sign;
    for (const std::string_view one : reading::currencySigns()) {
        const std::int16_t mark = reading::readNumber("1" + std::string(one)).mark;
        cases += fmt::format(" WHEN {} THEN {}", dialect.text(one), mark);
    }
    return layers.let(cases + " END");
}

std::string monthNumber(const Dialect& dialect, const std::string& lowerText) {
    return fmt::format("CASE WHEN {} THEN {} ELSE (NULLIF(POSITION('|' || SUBSTRING({}, 1, 3) IN "
                       "'|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec'), 0) + 3) / 4e0 END",
                       dialect.matches(lowerText, "^[0-9]+(?:[.]0*)?$"),
                       dialect.asDouble(lowerText), lowerText);
}

Moment readMoment(Layers& layers, const CellText& cell, std::optional<DateOrder> order) {
    const Dialect& dialect = layers.dialect;
    const std::string date = dateParts(layers, cell, order);
    const std::string clock = clockParts(layers, date);
    // As in POSIX, 69 is 1969 and 68 is 2068.
    const std::string year =
        fmt::format("{0} + CASE WHEN LENGTH({1}) = 4 THEN 0 WHEN {0} < 69 THEN 2000 ELSE 1900 END",
                    numberPart(dialect, date, 1), partOf(date, 1));
    const std::string midnight =
        "86400e0 * " + dialect.daysSince1970(year, monthNumber(dialect, partOf(date, 2)),
                                             numberPart(dialect, date, 3));
    const std::string hour =
        fmt::format("CASE WHEN {1} = '' OR {0} > 12 THEN {0} ELSE {0} - CASE WHEN {0} = 12 THEN 12 "
                    "ELSE 0 END + CASE WHEN {1} = 'pm' THEN 12 ELSE 0 END END",
                    numberPart(dialect, clock, 1), partOf(clock, 5));
    const std::string seconds = fmt::format(
        "3600e0 * {} + 60e0 * {} + ({} + {})", hour, numberPart(dialect, clock, 2),
        numberPart(dialect, clock, 3), dialect.asDouble("'0.' || " + partOf(clock, 4) + " || '0'"));
    const std::string local = layers.let(fmt::format(
        "CASE WHEN {} THEN NULL ELSE COALESCE({} + ({}), {}, {}) END", isNoValue(dialect, cell),
        midnight, seconds, numberAsDate(layers, cell.text),
        dialect.failure(cell.column + " holds a cell that is no time as training wrote it",
                        cell.text)));
    const std::string ahead =
        fmt::format("CASE WHEN {} = '-' THEN -1 ELSE 1 END * (3600e0 * {} + 60e0 * {})",
                    partOf(clock, 6), numberPart(dialect, clock, 7), numberPart(dialect, clock, 8));
    return {layers.let(fmt::format("{} - COALESCE({}, 0e0)", local, ahead)), local};
}

} // namespace fraudlens::sql
