#include "core/sql/cells.h"

#include "core/base/error.h"
#include "core/learn/contract/sql_terms.h"
#include "core/roles/classes.h"
#include "core/roles/zones.h"
#include "core/table/words.h"

#include <algorithm>
#include <fmt/format.h>

namespace fraudlens::sql {
namespace {

constexpr std::string_view yesWords = "('1', '1.0', 'true', 'yes', 't', 'y')";
constexpr std::string_view plainNumber =
    "^([-+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][-+]?[0-9]+)?)$";
constexpr std::string_view noWords = "('0', '0.0', 'false', 'no', 'f', 'n')";

} // namespace

const ColumnSpec& Cells::specOf(const std::string& column) const {
    return *std::ranges::find(model_.columns, column, &ColumnSpec::name);
}

std::string Cells::present(const std::string& column) {
    const auto spec = std::ranges::find(model_.columns, column, &ColumnSpec::name);
    std::string cell = layers.cell(column);
    if (spec != model_.columns.end() && spec->foldsAddresses) {
        cell = layers.let(fmt::format(
            "CASE WHEN {0} LIKE '%@%' THEN TRANSLATE({0}, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', "
            "'abcdefghijklmnopqrstuvwxyz') ELSE {0} END",
            cell));
    }
    return layers.let(fmt::format("CASE WHEN LOWER({0}) NOT IN ('', '?', 'na', 'n/a', 'nan', "
                                  "'null', '#n/a', {1}) THEN {0} END",
                                  cell, dialect.text("\\n")));
}

std::string Cells::number(const std::string& column) {
    const std::string cell = layers.cell(column);
    // A number's own type always writes a point, so a comma shows that this is text.
    const std::string plain =
        model_.usual.decimal == DecimalMark::Comma
            ? fmt::format(
                  "CASE WHEN {0} LIKE '%,%' THEN TRANSLATE({0}, ',.$€£% ', '.') ELSE {0} END", cell)
            : fmt::format("TRANSLATE({}, '.,$€£% ', '.')", cell);
    return layers.let(
        fmt::format("CASE WHEN LOWER({0}) IN ('true', 'yes', 't', 'y') THEN 1e0 WHEN LOWER({0}) IN "
                    "('false', 'no', 'f', 'n') THEN 0e0 ELSE {1} END",
                    cell, dialect.asDouble(dialect.extract(plain, plainNumber))));
}

std::string Cells::numberIn(const std::string& text) {
    return layers.let(dialect.asDouble(
        dialect.extract(fmt::format("TRANSLATE({}, '.,$€£% ', '.')", text), plainNumber)));
}

std::string Cells::folded(const std::string& text, bool wholeNumbers) {
    std::string own = text;
    if (wholeNumbers) {
        // Spark writes a code that it has typed as a double with an exponent from ten million on.
        const std::string spelledOut = dialect.asText(fmt::format(
            "CAST({} AS BIGINT)",
            dialect.asDouble(dialect.extract(text, "^([1-9][.][0-9]+E(?:[7-9]|1[0-5]))$"))));
        own = layers.let(fmt::format("COALESCE({}, {}, {})",
                                     dialect.extract(text, "^0*([0-9]+?)(?:[.]0*)?$"), spelledOut,
                                     text));
    }
    return layers.let(
        fmt::format("CASE WHEN LENGTH({0}) < 3 OR {1} IS NOT NULL THEN {0} ELSE TRANSLATE({0}, "
                    "'ABCDEFGHIJKLMNOPQRSTUVWXYZ\u00a0', 'abcdefghijklmnopqrstuvwxyz ') END",
                    own, dialect.extract(own, "([0-9])")));
}

std::string Cells::category(const std::string& column) {
    const ColumnSpec& spec = specOf(column);
    std::string text = present(column);
    if (spec.truthWords.size() == 2) {
        text = layers.let(fmt::format(
            "CASE WHEN LOWER({0}) IN {1} THEN {2} WHEN LOWER({0}) IN {3} THEN {4} ELSE {0} END",
            text, noWords, dialect.text(spec.truthWords[0]), yesWords,
            dialect.text(spec.truthWords[1])));
    }
    return folded(text, spec.numericCodes);
}

std::string Cells::key(const std::string& column) {
    return folded(present(column), true);
}

std::string Cells::label() {
    const LabelRule& rule = model_.labelRule;
    const std::string text = layers.let(fmt::format("LOWER({})", key(model_.label->name)));
    const std::string value = guessing::classKey(rule.value);
    const std::string values = rule.truth && isOneOf(value, "1 y t") ? std::string(yesWords)
                               : rule.truth && isOneOf(value, "0 n f")
                                   ? std::string(noWords)
                                   : "(" + dialect.text(value) + ")";
    return layers.let(fmt::format("CASE WHEN {0} IS NULL THEN {1} WHEN {0} = {5} THEN NULL WHEN "
                                  "{0} IN {2} THEN {3:d} ELSE {4:d} END",
                                  text, rule.blankIsNegative ? "0" : "NULL", values, !rule.allBut,
                                  rule.allBut, dialect.text(guessing::classKey(rule.unlabelled))));
}

std::string Cells::clock(const std::string& column) {
    const std::string cell = layers.cell(column);
    const auto part = [&](std::string_view pattern) {
        return "COALESCE(" + dialect.asDouble(dialect.extract(cell, pattern)) + ", 0e0)";
    };
    return layers.let(fmt::format("3600e0 * {} + 60e0 * {} + {}", part("(?:^|[ T])([0-9]+):"),
                                  part("(?:^|[ T])[0-9]+:([0-9]+)"),
                                  part("(?:^|[ T])[0-9]+:[0-9]+:([0-9.]+)")));
}

Cells::Moment Cells::date(const std::string& column) {
    const std::string cell = layers.cell(column);
    const std::string midnight =
        "86400e0 * " +
        dialect.daysSince1970(dialect.extract(cell, "^([0-9][0-9][0-9][0-9]-[0-9]+-[0-9]+)"));
    const std::string local = layers.let(
        fmt::format("CASE WHEN {} IS NOT NULL THEN {} ELSE {} + {} END",
                    dialect.extract(cell, "^([0-9]+):"), clock(column), midnight, clock(column)));
    const std::string zone =
        layers.let(dialect.extract(cell, ":[0-9.]+ ?([-+][0-9][0-9]:?[0-9]*)$"));
    const std::string minutes =
        "COALESCE(" + dialect.asDouble(dialect.extract(zone, "^...:?([0-9][0-9])$")) + ", 0e0)";
    const std::string time = layers.let(
        fmt::format("{0} - COALESCE(3600e0 * {1} + CASE WHEN {2} LIKE '-%' THEN -60e0 ELSE 60e0 "
                    "END * {3}, 0e0)",
                    local, dialect.asDouble("SUBSTRING(" + zone + ", 1, 3)"), zone, minutes));
    const auto zones = model_.zones.find(column);
    if (zones == model_.zones.end()) {
        return {time, local};
    }
    // Such a type shows every row in the connection's zone, so its clock is not the cell's.
    const std::string instant = layers.instant(column);
    const std::string ownClock =
        zones->second.size() == 1
            ? instant + " + " + sql::number(60.0 * zones->second.front())
            : dialect.failure(
                  dialect.text("Load " + column +
                               " as text, as its type has lost each row's time zone: ") +
                  " || " + cell);
    return {layers.let(fmt::format("COALESCE({}, {})", instant, time)),
            fmt::format("(CASE WHEN {} IS NULL THEN {} ELSE {} END)", instant, local, ownClock)};
}

std::string Cells::labelTime() {
    std::string event = eventTime().time;
    if (!model_.labelTime) {
        return event;
    }
    const std::string& column = model_.labelTime->name;
    const std::string own =
        model_.labelTime->kind == ColumnKind::DateTime
            ? date(column).time
            : number(column) + " / " + sql::number(std::max(1.0, model_.plan.time.unixUnits));
    return layers.let(fmt::format("GREATEST({0}, COALESCE({1}, {0}))", event, own));
}

Cells::Moment Cells::eventTime() {
    const TimeParts& parts = model_.plan.time;
    const std::string& first = parts.date.front();
    const bool dates = specOf(first).kind == ColumnKind::DateTime;
    if (parts.all().size() == 1 && dates) {
        return date(first);
    }
    std::string time;
    if (parts.date.size() == 3) {
        const std::string month =
            fmt::format("COALESCE({}, (POSITION(LOWER(SUBSTRING({}, 1, 3)) IN "
                        "'janfebmaraprmayjunjulaugsepoctnovdec') + 2) / 3)",
                        number(parts.date[1]), layers.cell(parts.date[1]));
        time = "86400e0 * " + dialect.daysSince1970(fmt::format(
                                  "MAKE_DATE(CAST({} AS INT), CAST({} AS INT), CAST({} AS INT))",
                                  number(first), month, number(parts.date[2])));
    } else {
        time = dates ? date(first).local
                     : number(first) + " / " + sql::number(std::max(1.0, parts.unixUnits));
        if (dates && !parts.clock.empty()) {
            time = fmt::format("86400e0 * FLOOR({} / 86400e0)", time);
        }
    }
    double secondsEach = 3600;
    for (const std::string& part : parts.clock) {
        const std::string digits =
            fmt::format("({} * {})", specOf(part).kind == ColumnKind::DateTime ? "0" : number(part),
                        parts.clockDigits == 4 ? 100 : 1);
        time += fmt::format(
            " + COALESCE({}, 0e0)",
            specOf(part).kind == ColumnKind::DateTime ? clock(part)
            : parts.clockDigits > 0
                ? fmt::format("{0} - 40 * FLOOR({0} / 100) - 2400 * FLOOR({0} / 10000)", digits)
                : digits + " * " + sql::number(secondsEach));
        secondsEach /= 60;
    }
    const std::string local = layers.let(time);
    return {parts.zone.empty() ? local : layers.let(local + " - " + zoneSeconds()), local};
}

std::string Cells::zoneSeconds() {
    const TimeParts& parts = model_.plan.time;
    if (parts.zoneIsPlace) {
        throw InputError("This model reads zones such as Europe/Paris from " + parts.zone +
                         ". For SQL, train it on times in UTC.");
    }
    const std::string cell = layers.cell(parts.zone);
    std::string named = fmt::format("CASE LOWER({})", cell);
    for (const auto& [name, minutes] : zoneAbbreviations()) {
        named += fmt::format(" WHEN '{}' THEN {}", name, sql::number(60.0 * minutes));
    }
    const std::string hours = dialect.asDouble(dialect.extract(cell, "[-+]([0-9][0-9]?)"));
    const std::string minutes =
        dialect.asDouble(dialect.extract(cell, "[-+][0-9][0-9]:?([0-9][0-9])"));
    return layers.let(fmt::format("COALESCE({} END, CASE WHEN {} LIKE '%-%' THEN -1 ELSE 1 END * "
                                  "(3600e0 * {} + 60e0 * COALESCE({}, 0e0)), 0e0)",
                                  named, cell, hours, minutes));
}

} // namespace fraudlens::sql
