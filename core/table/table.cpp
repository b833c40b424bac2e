#include "core/table/table.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fraudlens {
namespace {

std::vector<std::string> namesOf(const Table& table) {
    std::vector<std::string> names;
    names.reserve(table.columns.size());
    for (const Column& column : table.columns) {
        names.push_back(column.name);
    }
    return names;
}

void dropUnusedLevels(Column& column) {
    std::vector<std::string> all = std::exchange(column.levels, {});
    std::vector<std::uint32_t> newCodes(all.size(), missingCode);
    for (std::uint32_t& code : column.codes) {
        if (code == missingCode) {
            continue;
        }
        if (newCodes[code] == missingCode) {
            newCodes[code] = static_cast<std::uint32_t>(column.levels.size());
            column.levels.push_back(std::move(all[code]));
        }
        code = newCodes[code];
    }
}

std::string clockText(double seconds) {
    const auto whole = static_cast<int>(seconds - 86400 * std::floor(seconds / 86400));
    return fmt::format("{:02}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

} // namespace

std::string numberText(double value) {
    if (std::isnan(value)) {
        return {};
    }
    const bool whole = std::abs(value) < 1e18 && value == std::floor(value);
    return whole ? fmt::to_string(static_cast<std::int64_t>(value)) : formatExact(value);
}

std::string dateTimeText(double seconds) {
    return std::isnan(seconds) ? std::string() : formatDate(seconds) + " " + clockText(seconds);
}

bool Column::isMissing(Row row) const {
    return isCoded() ? codes[row] == missingCode : std::isnan(numbers[row]);
}

std::string Column::text(Row row) const {
    if (isMissing(row)) {
        return {};
    }
    if (isCoded()) {
        return levels[codes[row]];
    }
    if (kind == ColumnKind::Number) {
        return numberText(numbers[row]);
    }
    const double value = localTime(row);
    if (!hasDate) {
        return clockText(value);
    }
    const int zone = marks.empty() ? 0 : marks[row];
    return zone != 0  ? fmt::format("{}{}{:02}:{:02}", dateTimeText(value), zone < 0 ? '-' : '+',
                                    std::abs(zone) / 60, std::abs(zone) % 60)
           : hasClock ? dateTimeText(value)
                      : formatDate(value);
}

bool seldomRepeats(const Column& column) {
    constexpr std::size_t fewLevels = 20;
    return column.levels.size() > fewLevels &&
           2 * column.levels.size() > column.codes.size() - column.missing;
}

std::string freeName(const Table& table, std::string name, const std::string& suffix) {
    while (table.find(name)) {
        name += suffix;
    }
    return name;
}

Column takeCells(const Column& column, std::span<const Row> rows) {
    Column taken{.name = column.name,
                 .kind = column.kind,
                 .levels = column.levels,
                 .truthWords = column.truthWords,
                 .numericCodes = column.numericCodes,
                 .foldsAddresses = column.foldsAddresses,
                 .hasDate = column.hasDate,
                 .hasClock = column.hasClock,
                 .secondReading = column.secondReading,
                 .unnamed = column.unnamed};
    const auto take = [&]<class Value>(const auto& from, std::vector<Value>& to, Value absent) {
        to.resize(from.empty() ? 0 : rows.size());
        for (std::size_t place = 0; place < to.size(); ++place) {
            to[place] = rows[place] == missingCode ? absent : from[rows[place]];
        }
    };
    if (!column.numbers.empty() && std::ranges::count(rows, missingCode) == 0) {
        taken.numbers = column.numbers.take(rows);
    } else {
        std::vector<double> numbers;
        take(column.numbers, numbers, std::numeric_limits<double>::quiet_NaN());
        taken.numbers = std::move(numbers);
    }
    take(column.codes, taken.codes, missingCode);
    take(column.marks, taken.marks, std::int16_t{0});
    for (Row row = 0; row < rows.size(); ++row) {
        taken.missing += taken.isMissing(row) ? 1 : 0;
    }
    return taken;
}

std::vector<Column> partOf(const ColumnList& columns, std::span<const Row> rows) {
    std::vector<Column> taken(columns.size());
    parallelFor(taken.size(), [&](std::size_t place) {
        taken[place] = takeCells(columns[place], rows);
        dropUnusedLevels(taken[place]);
    });
    return taken;
}

Table partOf(const Table& table, std::span<const Row> rows) {
    Folding lines = table.folding ? *table.folding : Folding();
    std::vector<Row> placeOfRow(table.rowCount, missingCode);
    lines.lineOfPayment.resize(rows.size());
    for (Row place = 0; place < rows.size(); ++place) {
        placeOfRow[rows[place]] = place;
        lines.lineOfPayment[place] = table.lineOf(rows[place]);
    }
    lines.paymentOfLine.resize(table.lineCount());
    for (Row line = 0; line < table.lineCount(); ++line) {
        lines.paymentOfLine[line] = placeOfRow[table.rowOfLine(line)];
    }
    return {.name = table.name,
            .path = table.path,
            .rowCount = rows.size(),
            .columns = partOf(table.columns, rows),
            .stated = table.stated,
            .resolved = table.resolved,
            .fingerprint = table.fingerprint,
            .hadTotalRow = table.hadTotalRow,
            .titleLines = table.titleLines,
            .notes = table.notes,
            .additions = table.additions,
            .payments = table.payments,
            .folding = std::make_shared<const Folding>(std::move(lines)),
            .testableFrom = table.testableFrom,
            .doubtfulKey = table.doubtfulKey};
}

std::string keysText(std::span<const KeyPair> keys) {
    std::string text;
    for (const KeyPair& key : keys) {
        text += (text.empty() ? "" : ",") + key.text();
    }
    return text;
}

std::string remarksOn(const Addition& addition) {
    std::vector<std::string> remarks;
    if (!addition.unseenReasons.empty()) {
        remarks.push_back(fmt::format("Training never met the {} {}.", addition.list.verdict,
                                      shortList(addition.unseenReasons, 4)));
    }
    std::ranges::copy(addition.sheetsLeftOut, std::back_inserter(remarks));
    return fmt::format("{}", fmt::join(remarks, " "));
}

std::string matchSentence(const Addition& addition) {
    const auto phrase = [](const KeyPair& key) {
        return key.own == key.theirs ? key.own : key.own + " = " + key.theirs;
    };
    const std::string rows = formatCount(addition.matchedRows, "row", "rows");
    if (addition.kind == Addition::Kind::Lookup) {
        return std::string(trimmed(fmt::format(
            "{} adds its columns to {} by {}. {} no match. {}", addition.file, rows,
            phrase({addition.key, addition.theirKey}),
            formatCount(addition.unmatchedRows, "row has", "rows have"), remarksOn(addition))));
    }
    if (addition.list.keys.empty()) {
        return addition.file + " has no lines.";
    }
    std::vector<std::string> keys;
    std::ranges::transform(addition.list.keys, std::back_inserter(keys), phrase);
    std::string text =
        fmt::format("{} makes {} positive by {}. ", addition.file, rows, formatList(keys));
    text += addition.unusedKeys == 0
                ? "Every key in it matches a row."
                : formatCount(addition.unusedKeys, "of its keys matches", "of its keys match") +
                      " no row.";
    if (addition.otherLines > 0) {
        const ListRule& rule = addition.list;
        const std::string cause =
            rule.where.empty()
                ? fmt::format("their {} is {}", rule.verdict,
                              rule.others.empty() ? "empty" : shortList(rule.others, 4, "or"))
                : "they do not meet the condition " + rule.where;
        text += fmt::format(" {} not counted as fraud, as {}.",
                            formatCount(addition.otherLines, "of its lines is", "of its lines are"),
                            cause);
    }
    return std::string(trimmed(text + " " + remarksOn(addition)));
}

std::string combinedFingerprint(std::string_view one, std::string_view other) {
    return fmt::format("{:016x}", deriveSeed(deriveSeed(0, one), other));
}

ColumnList::ColumnList(std::vector<Column> columns) {
    columns_.reserve(columns.size());
    for (Column& column : columns) {
        add(std::move(column));
    }
}

std::optional<std::size_t> ColumnList::find(std::string_view name) const {
    const auto alike = placesByLowerName_.find(lowerCase(name));
    if (alike == placesByLowerName_.end()) {
        return std::nullopt;
    }
    const std::vector<std::size_t>& places = alike->second;
    for (const std::size_t place : places) {
        if (columns_[place].name == name) {
            return place;
        }
    }
    return places.size() == 1 ? std::optional(places.front()) : std::nullopt;
}

void ColumnList::add(Column column) {
    columns_.push_back(std::move(column));
    placesByLowerName_[lowerCase(columns_.back().name)].push_back(columns_.size() - 1);
}

std::vector<Column> ColumnList::release() {
    placesByLowerName_.clear();
    return std::exchange(columns_, {});
}

std::size_t Table::require(std::string_view column) const {
    const std::optional<std::size_t> place = find(column);
    if (!place) {
        throw InputError(fmt::format("{}: {}", name, noSuchColumn(namesOf(*this), column)));
    }
    return *place;
}

std::string Column::briefText(Row row) const {
    constexpr std::size_t sampled = 200;
    constexpr std::size_t longest = 12;
    std::string full = text(row);
    if (kind != ColumnKind::Number || isMissing(row) || std::abs(numbers[row]) >= 1e12) {
        return full;
    }
    const auto finerThan = [](double parts) {
        return [parts](double value) {
            return std::abs(std::round(value * parts) / parts - value) > 1e-14 * std::abs(value);
        };
    };
    const NumberArray first = numbers.part(0, std::min(sampled, numbers.size()));
    if (std::ranges::any_of(first, finerThan(10)) && std::ranges::none_of(first, finerThan(100)) &&
        !finerThan(100)(numbers[row])) {
        return formatAmount(numbers[row]);
    }
    return full.size() > longest && std::abs(numbers[row]) < 1e5 ? formatNumber(numbers[row], 6)
                                                                 : full;
}

} // namespace fraudlens
