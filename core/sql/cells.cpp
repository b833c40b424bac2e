#include "core/sql/cells.h"

#include "core/base/error.h"
#include "core/learn/contract/sql_terms.h"
#include "core/ledger/payments.h"
#include "core/roles/zones.h"
#include "core/sql/payments.h"
#include "core/table/lexicon.h"
#include "core/table/words.h"

#include <algorithm>
#include <fmt/format.h>

namespace fraudlens::sql {

const ColumnSpec& Cells::specOf(const std::string& column) const {
    for (const std::vector<ColumnSpec>* specs : {&model_.columns, &model_.paymentColumns}) {
        if (const auto spec = std::ranges::find(*specs, column, &ColumnSpec::name);
            spec != specs->end()) {
            return *spec;
        }
    }
    return model_.label && model_.label->name == column ? *model_.label : model_.labelTime.value();
}

std::string Cells::type(const std::string& column) {
    return dialect.typeName(layers.column(column));
}

std::string Cells::isNumeric(const std::string& column) {
    return layers.let(dialect.matches(
        type(column),
        "^(?:u?(?:tiny|small|big|huge)?int(?:eger)?$|numeric|decimal|double|float|real)"));
}

CellText Cells::cell(const std::string& column) {
    constexpr std::string_view edges = "^(?:[\\x01-\\x20]|\u00a0)+|(?:[\\x01-\\x20]|\u00a0)+$";
    const std::string value = layers.column(column);
    const bool isTime = specOf(column).kind == ColumnKind::DateTime;
    const std::string text = layers.let(
        dialect.replace(isTime ? dialect.asIsoText(value) : dialect.asText(value), edges, ""));
    const auto spelling = model_.spellings.find(column);
    return {payments != nullptr ? payments->cellOfPayment(text) : text, column,
            spelling == model_.spellings.end() ? std::vector<std::string>()
                                               : spelling->second.strays};
}

std::string Cells::number(const std::string& column) {
    const auto spelling = model_.spellings.find(column);
    const bool comma = spelling == model_.spellings.end()
                           ? model_.usual.decimal == DecimalMark::Comma
                           : spelling->second.secondReading;
    return readNumber(layers, cell(column), comma, isNumeric(column));
}

std::string Cells::currency(const std::string& column) {
    return currencyBeside(layers, cell(column).text);
}

std::string Cells::textOfNumber(const std::string& value) {
    return layers.let(fmt::format(
        "CASE WHEN ABS({0}) >= 1e18 THEN {1} WHEN {0} = FLOOR({0}) THEN {2} ELSE {1} END", value,
        dialect.asText(value), dialect.asText("CAST(" + value + " AS BIGINT)")));
}

std::string Cells::typedDigits(const std::string& column, const std::string& text) {
    const std::string value = dialect.asDouble(text);
    std::string plain = fmt::format(
        "CASE WHEN NOT {0} THEN {1} WHEN ABS({2}) >= 9e15 THEN {3} WHEN {2} = FLOOR({2}) THEN {4} "
        "ELSE {5} END",
        dialect.matches(text, "[.eE]"), text, value,
        fmt::format("CASE WHEN {} THEN {} ELSE {} END",
                    dialect.matches(type(column), "^(?:numeric|decimal)"),
                    dialect.replace(text, "[.]0*$", ""),
                    dialect.asText(dialect.failure(
                        "Load " + column + " as text, as its type has lost digits", text))),
        dialect.asText("CAST(" + value + " AS BIGINT)"), dialect.asText(value));
    const auto spelling = model_.spellings.find(column);
    if (spelling == model_.spellings.end() || spelling->second.paddedCodes.empty()) {
        return plain;
    }
    const std::string digits =
        layers.let(fmt::format("CASE WHEN {} THEN {} END", isNumeric(column), plain));
    std::string cases = "CASE " + digits;
    for (const std::string& code : spelling->second.paddedCodes) {
        cases +=
            fmt::format(" WHEN {} THEN {}", dialect.text(withoutPadding(code)), dialect.text(code));
    }
    return fmt::format("{} ELSE {} END", cases, digits);
}

std::string Cells::present(const std::string& column) {
    const std::string text = layers.let(ifFilled(dialect, cell(column).text));
    const std::string composed = dialect.composed(text).value_or(fmt::format(
        "CASE WHEN {} THEN {} ELSE {} END", dialect.matches(text, "[\u0300-\u036f]"),
        dialect.asText(dialect.failure(
            column +
                " holds an accent that stands apart from its letter. Convert it to Unicode NFC",
            text)),
        text));
    const std::string own =
        layers.let(fmt::format("CASE WHEN {} THEN {} ELSE {} END", isNumeric(column),
                               typedDigits(column, text), composed));
    return specOf(column).foldsAddresses
               ? layers.let(fmt::format("CASE WHEN {0} LIKE '%@%' THEN {1} ELSE {0} END", own,
                                        asciiLower(own)))
               : own;
}

std::string Cells::folded(const std::string& text, bool wholeNumbers) {
    const std::string own =
        wholeNumbers ? layers.let(dialect.replace(text, "^0*([1-9][0-9]*|0)(?:[.]0*)?$", "$1"))
                     : text;
    return layers.let(
        fmt::format("CASE WHEN {1} < 3 OR {2} THEN {0} ELSE REPLACE({3}, '\u00a0', ' ') END", own,
                    dialect.byteLength(own), dialect.matches(own, "[0-9]"), asciiLower(own)));
}

std::string Cells::category(const std::string& column) {
    const ColumnSpec& spec = specOf(column);
    std::string text = present(column);
    if (spec.truthWords.size() == 2) {
        text = layers.let(
            fmt::format("CASE WHEN {} THEN {} WHEN {} THEN {} ELSE {} END",
                        dialect.matches("LOWER(" + text + ")", "^(?:false|no|f|n|0+(?:[.]0*)?)$"),
                        dialect.text(spec.truthWords[0]),
                        dialect.matches("LOWER(" + text + ")", "^(?:true|yes|t|y|0*1(?:[.]0*)?)$"),
                        dialect.text(spec.truthWords[1]), text));
    }
    return folded(text, spec.numericCodes);
}

std::string Cells::key(const std::string& column) {
    return specOf(column).kind == ColumnKind::Number ? textOfNumber(number(column))
                                                     : folded(present(column), true);
}

std::string Cells::label() {
    if (payments != nullptr) {
        return payments->label();
    }
    const LabelRule& rule = model_.labelRule;
    const std::string& column = model_.label->name;
    std::string key;
    if (model_.label->kind == ColumnKind::Number) {
        key = textOfNumber(number(column));
    } else {
        const std::string text =
            layers.let(asciiLower(dialect.replace(present(column), "^b?'(.+)'$", "$1")));
        const std::string value = layers.let(fmt::format(
            "CASE WHEN {} THEN {} END", dialect.matches(text, "^[-+]?[0-9]{1,15}(?:[.][0-9]*)?$"),
            dialect.asDouble(text)));
        key = layers.let(
            fmt::format("CASE WHEN {0} IN ('true', 'yes') THEN '1' WHEN {0} IN ('false', 'no') "
                        "THEN '0' ELSE COALESCE({1}, REPLACE({0}, '\u00a0', ' ')) END",
                        text, textOfNumber(value)));
    }
    if (rule.truth) {
        const std::string yes =
            fmt::format("{} {} {}", hint::yes.words, hint::fraud.words, hint::fraudulent.words);
        key = layers.let(fmt::format("CASE WHEN {} THEN '1' WHEN {} THEN '0' ELSE {} END",
                                     isAnyWord(dialect, key, yes),
                                     isAnyWord(dialect, key, hint::no.words), key));
    }
    const auto textOf = [&](const std::string& value) {
        return fmt::format("REPLACE({}, '\u00a0', ' ')", dialect.text(labelKey(value, rule)));
    };
    return layers.let(fmt::format("CASE WHEN {0} IS NULL THEN {1} WHEN {0} = {2} THEN NULL WHEN "
                                  "{0} = {3} THEN {4:d} ELSE {5:d} END",
                                  key, rule.blankIsNegative ? "0" : "NULL", textOf(rule.unlabelled),
                                  textOf(rule.value), !rule.allBut, rule.allBut));
}

Moment Cells::date(const std::string& column) {
    const auto spelling = model_.spellings.find(column);
    std::optional<DateOrder> order = model_.usual.dateOrder;
    if (spelling != model_.spellings.end() && (order || spelling->second.secondReading)) {
        order = spelling->second.secondReading ? DateOrder::MonthFirst : DateOrder::DayFirst;
    }
    const CellText text = cell(column);
    const auto [time, local] = readMoment(layers, text, order);
    // Such a type shows every row in the connection's zone, so its clock is not the cell's.
    std::string instant = layers.let(dialect.instant(layers.column(column)));
    const auto zones = model_.zones.find(column);
    if (zones == model_.zones.end()) {
        return {layers.let(
                    fmt::format("CASE WHEN {} IS NULL THEN {} ELSE {} END", instant, time, local)),
                local};
    }
    if (payments != nullptr) {
        instant = layers.let(
            dialect.asDouble(payments->cellOfPayment(layers.let(dialect.asText(instant)))));
    }
    const std::string ownClock =
        zones->second.size() == 1
            ? instant + " + " + sql::number(60.0 * zones->second.front())
            : dialect.failure("Load " + column +
                                  " as text, as its type has lost each row's time zone",
                              text.text);
    return {layers.let(fmt::format("COALESCE({}, {})", instant, time)),
            fmt::format("(CASE WHEN {} IS NULL THEN {} ELSE {} END)", instant, local, ownClock)};
}

std::string Cells::unixTime(const std::string& column, double units) {
    std::string value = number(column);
    if (units == 0) {
        return value;
    }
    // Another table may be in milliseconds where training was in seconds.
    std::string unit = "CASE";
    for (const double other : {1.0, 1e3, 1e6, 1e9}) {
        unit += fmt::format(" WHEN {} BETWEEN {} AND {} THEN {}", value, sql::number(3e8 * other),
                            sql::number(5e9 * other), sql::number(other));
    }
    return layers.let(fmt::format("{} / {} ELSE {} END", value, unit, sql::number(units)));
}

std::string Cells::labelTime() {
    std::string event = eventTime().time;
    const bool isStated = model_.labelTime && !model_.labelTime->name.starts_with(
                                                  foldedLabelTimeName(model_.label->name));
    if (!isStated && payments == nullptr) {
        return event;
    }
    std::string own;
    if (!isStated) {
        own = payments->positiveSince();
    } else if (model_.labelTime->kind == ColumnKind::DateTime) {
        own = date(model_.labelTime->name).time;
    } else {
        const bool onDates = model_.history && model_.history->timesAreDates;
        own = unixTime(model_.labelTime->name,
                       std::max(onDates ? 1.0 : 0.0, model_.plan.time.unixUnits));
    }
    return layers.let(fmt::format("GREATEST({0}, COALESCE({1}, {0}))", event, own));
}

std::string Cells::eventDay() {
    const TimeParts& parts = model_.plan.time;
    const std::string& first = parts.date.front();
    if (parts.date.size() == 1 && specOf(first).kind != ColumnKind::DateTime) {
        return unixTime(first, parts.unixUnits);
    }
    if (parts.date.size() == 1) {
        return parts.clock.empty()
                   ? date(first).local
                   : fmt::format("86400e0 * FLOOR({} / 86400e0)", date(first).local);
    }
    std::array<std::string, 3> numbers;
    std::ranges::transform(parts.date, numbers.begin(), [&](const std::string& part) {
        if (specOf(part).kind == ColumnKind::Number) {
            return number(part);
        }
        const std::string text = layers.let("LOWER(" + present(part) + ")");
        return layers.let(fmt::format(
            "CASE WHEN {} IS NOT NULL THEN COALESCE({}, {}) END", text, monthNumber(dialect, text),
            dialect.failure(part + " holds a cell that is no part of a date", text)));
    });
    return "86400e0 * " +
           dialect.daysSince1970(
               fmt::format("{0} + CASE WHEN {0} < 100 THEN 2000 ELSE 0 END", numbers[0]),
               numbers[1], numbers[2]);
}

Moment Cells::eventTime() {
    const TimeParts& parts = model_.plan.time;
    if (parts.all().size() == 1 && specOf(parts.date.front()).kind == ColumnKind::DateTime) {
        return date(parts.date.front());
    }
    std::string time = eventDay();
    double secondsEach = 3600;
    for (const std::string& part : parts.clock) {
        std::string seconds;
        if (specOf(part).kind == ColumnKind::DateTime) {
            seconds = fmt::format("{0} - 86400e0 * FLOOR({0} / 86400e0)", date(part).local);
        } else if (parts.clockDigits > 0) {
            seconds = fmt::format(
                "{0} - 40 * FLOOR({0} / 100) - 2400 * FLOOR({0} / 10000)",
                fmt::format("({} * {})", number(part), parts.clockDigits == 4 ? 100 : 1));
        } else {
            seconds = number(part) + " * " + sql::number(secondsEach);
        }
        time += fmt::format(" + COALESCE({}, 0e0)", seconds);
        secondsEach /= 60;
    }
    const std::string local = layers.let(time);
    return {parts.zone.empty() ? local : layers.let(local + " - " + zoneSeconds()), local};
}

std::string Cells::historyTime() {
    return payments == nullptr && !model_.payments.key.empty()
               ? timeOfLoneLine(*this, model_.payments.key)
               : eventTime().time;
}

std::string Cells::zoneSeconds() {
    const TimeParts& parts = model_.plan.time;
    if (parts.zoneIsPlace) {
        throw InputError("This model reads zones such as Europe/Paris from " + parts.zone +
                         ". For SQL, train it on times in UTC.");
    }
    const std::string text = present(parts.zone);
    std::string named = fmt::format("CASE LOWER({})", text);
    for (const auto& [name, minutes] : zoneAbbreviations()) {
        named += fmt::format(" WHEN '{}' THEN {}", name, sql::number(60.0 * minutes));
    }
    const std::string hours = dialect.asDouble(dialect.extract(text, "[-+]([0-9][0-9]?)"));
    const std::string minutes =
        dialect.asDouble(dialect.extract(text, "[-+][0-9][0-9]:?([0-9][0-9])"));
    return layers.let(fmt::format(
        "CASE WHEN {0} LIKE '%/%' THEN {1} ELSE COALESCE({2} END, CASE WHEN {0} LIKE '%-%' THEN -1 "
        "ELSE 1 END * (3600e0 * {3} + 60e0 * COALESCE({4}, 0e0)), 0e0) END",
        text, dialect.failure(parts.zone + " names a place, where training had offsets", text),
        named, hours, minutes));
}

} // namespace fraudlens::sql
