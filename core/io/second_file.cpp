#include "core/io/second_file.h"

#include "core/base/format.h"
#include "core/base/random.h"
#include "core/io/batch_reader.h"
#include "core/table/ambiguity.h"
#include "core/table/distinct.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_set>

namespace fraudlens {
namespace {

/// The same for a key in either file, whether it was read as a number or as text.
std::string keyOf(const Column& column, Row row) {
    const std::string text = column.text(row);
    // An id such as ch_aB1x means every one of its letters.
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const bool exact = std::ranges::any_of(text, isDigit) && std::ranges::any_of(text, isLower) &&
                       lowerCase(text) != text;
    return column.isCoded() && !exact ? lowerCase(wholeNumberText(text)) : text;
}

bool mayBeKey(const Column& column) {
    return column.isCoded() ||
           (column.kind == ColumnKind::Number &&
            std::ranges::none_of(column.numbers, [](double x) { return x > std::floor(x); }));
}

/// From 0 to 1: how well two columns serve as the key. A list should find its keys in the table,
/// and a table its keys in a lookup; and either way a key should name one row there.
double fitOf(const Column& seeking, std::size_t seekingRows,
             const std::unordered_set<std::string>& sought, std::size_t soughtRows) {
    constexpr std::size_t sampled = 500;
    double found = 0;
    double tried = 0;
    for (std::size_t row = 0; row < seekingRows; row += seekingRows / sampled + 1, ++tried) {
        found += sought.contains(keyOf(seeking, static_cast<Row>(row))) ? 1 : 0;
    }
    return found / tried * static_cast<double>(sought.size()) / static_cast<double>(soughtRows);
}

double nameLikeness(const Column& one, const Column& other) {
    const NameWords a(one.name);
    const NameWords b(other.name);
    const auto isId = [](const NameWords& name) {
        return name.endsWith(hint::id, hint::numbering, hint::key, hint::reference, hint::code);
    };
    return (a.joined() == b.joined() ? 4 : 1) * (isId(a) ? 1.5 : 1) * (isId(b) ? 1.5 : 1);
}

std::vector<const Column*> keyCandidates(const Table& table, const std::string& stated) {
    constexpr std::size_t most = 40;
    if (!stated.empty()) {
        return {&table.columns[table.require(stated)]};
    }
    std::vector<const Column*> columns;
    for (const Column& column : table.columns) {
        if (columns.size() < most && mayBeKey(column)) {
            columns.push_back(&column);
        }
    }
    return columns;
}

/// Makes date-times of the columns that hold Unix time.
Table withUnixDates(Table list) {
    const auto isUnix = [](double value) {
        return std::isnan(value) || (value >= 3e8 && value <= 5e12);
    };
    std::vector<Column> columns = list.columns.release();
    for (Column& column : columns) {
        if (column.kind == ColumnKind::Number && NameWords(column.name).has(hint::mayBeUnixTime) &&
            std::ranges::all_of(column.numbers, isUnix)) {
            column.kind = ColumnKind::DateTime;
            std::ranges::for_each(column.numbers,
                                  [](double& value) { value /= value > 3e11 ? 1000 : 1; });
        }
    }
    list.columns = std::move(columns);
    return list;
}

/// The date on which a positive was reported, among a list's columns.
std::optional<std::size_t> reportDateOf(const Table& list) {
    std::optional<std::size_t> best;
    std::pair<int, double> most{};
    for (std::size_t place = 0; place < list.columns.size(); ++place) {
        const Column& column = list.columns[place];
        if (column.kind != ColumnKind::DateTime || !column.hasDate ||
            column.missing == list.rowCount) {
            continue;
        }
        double sum = 0;
        for (const double time : column.numbers) {
            sum += std::isnan(time) ? 0 : time;
        }
        const std::pair<int, double> fit{
            NameWords(column.name).has(hint::labelEvent, hint::reported) ? 2 : 1,
            sum / (list.rowCount - column.missing)};
        if (fit > most) {
            most = fit;
            best = place;
        }
    }
    return best;
}

Column gathered(const Column& from, std::span<const Row> rows, std::string name) {
    Column column = takeCells(from, rows);
    column.name = std::move(name);
    column.unnamed = false;
    // What seldom repeats in a lookup table, such as a customer's job, may well repeat here.
    if (column.kind == ColumnKind::Text &&
        2 * column.levels.size() <= rows.size() - column.missing) {
        column.kind = ColumnKind::Category;
    }
    return column;
}

} // namespace

std::vector<std::filesystem::path> filesOf(const std::filesystem::path& table,
                                           std::span<const SecondFile> joins,
                                           const std::optional<SecondFile>& positives) {
    std::vector paths{table};
    std::ranges::transform(joins, std::back_inserter(paths), &SecondFile::path);
    if (positives) {
        paths.push_back(positives->path);
    }
    return paths;
}

Table readSecondFile(const SecondFile& file, const ReadOptions& main,
                     std::span<const ColumnSpec> wanted, const std::stop_token& stop) {
    Table table = readTableLike(file.path, wanted, {}, main, stop, file.pipes);
    // A bare list of ids has no header, though its first line could be one.
    const Column& first = table.columns.front();
    const bool bare = wanted.empty() && !first.unnamed && first.isCoded() &&
                      std::ranges::count_if(first.name, isDigit) > 2 &&
                      first.name.size() == first.text(0).size();
    if (bare) {
        table = readTableLike(file.path, wanted, {.header = false}, main, stop, file.pipes);
    }
    return table;
}

KeyPair settleKeys(const Table& table, const Table& second, const std::string& on,
                   Addition::Kind kind, const std::stop_token& stop) {
    const std::size_t equals = table.find(on) ? std::string::npos : on.find('=');
    KeyPair keys{on.substr(0, equals), equals == std::string::npos ? "" : on.substr(equals + 1)};
    if (keys.theirs.empty() && second.find(keys.own)) {
        keys.theirs = table.find(keys.own) ? keys.own : std::exchange(keys.own, "");
    }
    const std::vector own = keyCandidates(table, keys.own);
    const std::vector theirs = keyCandidates(second, keys.theirs);
    if (!keys.own.empty() && !keys.theirs.empty()) {
        return {own.front()->name, theirs.front()->name};
    }
    const bool list = kind == Addition::Kind::Positives;
    const Table& sought = list ? table : second;
    double best = 0;
    for (const Column* target : list ? own : theirs) {
        std::unordered_set<std::string> values;
        for (const DistinctValue& value : distinctValues(*target, missingCode, stop)) {
            values.insert(keyOf(*target, value.firstRow));
        }
        for (const Column* seeking : list ? theirs : own) {
            const double fit =
                fitOf(*seeking, (list ? second : table).rowCount, values, sought.rowCount) *
                nameLikeness(*target, *seeking);
            if (fit > best) {
                best = fit;
                keys = list ? KeyPair{target->name, seeking->name}
                            : KeyPair{seeking->name, target->name};
            }
        }
    }
    if (best == 0) {
        throw InputError(fmt::format(
            "No column of {} shares its values with {} of {}. Name the key as --on KEY=THEIR_KEY.",
            second.name, keys.own.empty() ? "one" : keys.own, table.name));
    }
    return keys;
}

KeyedTable::KeyedTable(Table second, KeyPair keys, Addition::Kind kind)
    : second_(kind == Addition::Kind::Positives ? withUnixDates(std::move(second))
                                                : std::move(second)),
      keys_(std::move(keys)), kind_(kind),
      date_(kind == Addition::Kind::Positives ? reportDateOf(second_) : std::nullopt) {
    const Column& key = second_.columns[second_.require(keys_.theirs)];
    for (Row row = 0; row < second_.rowCount; ++row) {
        if (key.isMissing(row)) {
            continue;
        }
        const auto [known, added] = rowOfKey_.try_emplace(keyOf(key, row), row);
        if (!added && kind == Addition::Kind::Lookup) {
            throw InputError(fmt::format(
                "{}: the key {} repeats: \"{}\" is in rows {} and {}, counting from 1. "
                "A lookup table needs each key once.",
                second_.name, key.name, shortened(key.text(row)), known->second + 1, row + 1));
        }
        if (date_ &&
            !(second_.columns[*date_].numbers[known->second] <=
              second_.columns[*date_].numbers[row]) &&
            !second_.columns[*date_].isMissing(row)) {
            known->second = row;
        }
    }
}

std::uint64_t keyHash(const Column& key, Row row) {
    return deriveSeed(0, keyOf(key, row));
}

std::unordered_map<std::uint64_t, double> KeyedTable::datesByHash() const {
    std::unordered_map<std::uint64_t, double> dates;
    for (const auto& [key, row] : rowOfKey_) {
        dates[deriveSeed(0, key)] = date_ ? second_.columns[*date_].numbers[row] : std::nan("");
    }
    return dates;
}

double KeyedTable::listedUntil() const {
    // Of dates that come at random, one gap in a thousand is this many times their mean.
    constexpr double rareGap = 7;
    const std::vector<Row> order =
        date_ ? rowsByTime(firstRows(second_.rowCount), second_.columns[*date_].numbers)
              : std::vector<Row>();
    if (order.size() < 10) {
        return std::numeric_limits<double>::infinity();
    }
    const double last = second_.columns[*date_].numbers[order.back()];
    const double meanGap = (last - second_.columns[*date_].numbers[order.front()]) /
                           static_cast<double>(order.size() - 1);
    return secondsPerDay * (std::floor((last + rareGap * meanGap) / secondsPerDay) + 1);
}

std::vector<Row> KeyedTable::rowsFor(const Table& table, const std::stop_token& stop) const {
    const Column& key = table.columns[table.require(keys_.own)];
    std::vector<Row> rows;
    std::vector<Row> ofValue;
    for (const DistinctValue& value : distinctValues(key, missingCode, stop, &rows)) {
        const auto found = rowOfKey_.find(keyOf(key, value.firstRow));
        ofValue.push_back(found == rowOfKey_.end() ? missingCode : found->second);
    }
    for (Row& row : rows) {
        row = row == missingCode ? row : ofValue[row];
    }
    return rows;
}

Addition KeyedTable::summarise(const Table& table, std::span<const Row> rows) const {
    std::vector<bool> used(second_.rowCount);
    Addition addition{kind_, second_.name, table.columns[table.require(keys_.own)].name,
                      keys_.theirs};
    for (const Row row : rows) {
        if (row != missingCode) {
            ++addition.matchedRows;
            used[row] = true;
        }
    }
    addition.unmatchedRows = rows.size() - addition.matchedRows;
    addition.unusedKeys =
        rowOfKey_.size() - static_cast<std::size_t>(std::ranges::count(used, true));
    return addition;
}

Addition KeyedTable::match(const Table& table, const std::stop_token& stop) const {
    return summarise(table, rowsFor(table, stop));
}

void KeyedTable::addTo(Table& table, std::span<const Addition::AddedColumn> wanted,
                       const std::stop_token& stop) const {
    const std::vector<Row> rows = rowsFor(table, stop);
    Addition addition = summarise(table, rows);
    const std::string suffix = " (" + second_.name.substr(0, second_.name.find('.')) + ")";
    const auto add = [&](const Column& from, std::string name) {
        addition.columns.push_back({name, from.name});
        table.columns.add(gathered(from, rows, std::move(name)));
    };
    if (kind_ == Addition::Kind::Positives) {
        Column label{.name = freeName(table, "fraud", suffix)};
        std::ranges::transform(rows, std::back_inserter(label.numbers),
                               [](Row row) { return row == missingCode ? 0 : 1; });
        addition.columns.push_back({label.name, ""});
        table.columns.add(std::move(label));
        if (date_) {
            add(second_.columns[*date_], freeName(table, second_.columns[*date_].name, suffix));
        }
    } else if (wanted.empty()) {
        for (const Column& column : second_.columns) {
            if (column.name != second_.columns[second_.require(keys_.theirs)].name) {
                add(column, freeName(table, column.name, suffix));
            }
        }
    }
    for (const auto& [name, theirName] : wanted) {
        add(second_.columns[second_.require(theirName)], name);
    }
    table.fingerprint = combinedFingerprint(table.fingerprint, second_.fingerprint + keys_.text());
    table.additions.push_back(std::move(addition));
}

} // namespace fraudlens
