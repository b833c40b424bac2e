#include "core/io/second_file.h"

#include "core/base/format.h"
#include "core/io/batch_reader.h"
#include "core/table/ambiguity.h"
#include "core/table/distinct.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>

namespace fraudlens {
namespace {

/// From 0 to 1: how well two columns serve as the key. A table should find its keys in a lookup,
/// where each should name one row.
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

std::vector<std::filesystem::path> filesOf(const std::filesystem::path& table,
                                           std::span<const SecondFile> joins,
                                           std::span<const SecondFile> lists) {
    std::vector paths{table};
    std::ranges::transform(joins, std::back_inserter(paths), &SecondFile::path);
    std::ranges::transform(lists, std::back_inserter(paths), &SecondFile::path);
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

KeyPair statedKeys(const Table& table, const Table& second, const std::string& on) {
    const std::size_t equals = table.find(on) ? std::string::npos : on.find('=');
    KeyPair keys{on.substr(0, equals), equals == std::string::npos ? "" : on.substr(equals + 1)};
    if (keys.theirs.empty() && second.find(keys.own)) {
        keys.theirs = table.find(keys.own) ? keys.own : std::exchange(keys.own, "");
    }
    return keys;
}

void refuseWithoutKey(const Table& table, const Table& second, const std::string& own) {
    throw InputError(fmt::format(
        "No column of {} shares its values with {} of {}. Name the key as --on KEY=THEIR_KEY.",
        second.name, own.empty() ? "one" : own, table.name));
}

KeyPair settleLookupKeys(const Table& table, const Table& lookup, const std::string& on,
                         const std::stop_token& stop) {
    KeyPair keys = statedKeys(table, lookup, on);
    const std::vector own = keyCandidates(table, keys.own);
    const std::vector theirs = keyCandidates(lookup, keys.theirs);
    if (!keys.own.empty() && !keys.theirs.empty()) {
        return {own.front()->name, theirs.front()->name};
    }
    double best = 0;
    for (const Column* target : theirs) {
        std::unordered_set<std::string> values;
        for (const DistinctValue& value : distinctValues(*target, missingCode, stop)) {
            values.insert(keyOf(*target, value.firstRow));
        }
        for (const Column* seeking : own) {
            const double fit = fitOf(*seeking, table.rowCount, values, lookup.rowCount) *
                               nameLikeness(*target, *seeking);
            if (fit > best) {
                best = fit;
                keys = {seeking->name, target->name};
            }
        }
    }
    if (best == 0) {
        refuseWithoutKey(table, lookup, keys.own);
    }
    return keys;
}

LookupTable::LookupTable(Table second, KeyPair keys)
    : second_(std::move(second)), keys_(std::move(keys)) {
    const Column& key = second_.columns[second_.require(keys_.theirs)];
    for (Row row = 0; row < second_.rowCount; ++row) {
        if (key.isMissing(row)) {
            continue;
        }
        if (const auto [known, added] = rowOfKey_.try_emplace(keyOf(key, row), row); !added) {
            throw InputError(fmt::format(
                "{}: the key {} repeats: \"{}\" is in rows {} and {}, counting from 1. "
                "A lookup table needs each key once.",
                second_.name, key.name, shortened(key.text(row)), known->second + 1, row + 1));
        }
    }
}

std::vector<Row> LookupTable::rowsFor(const Table& table, const std::stop_token& stop) const {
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

Addition LookupTable::summarise(const Table& table, std::span<const Row> rows) const {
    std::vector<bool> used(second_.rowCount);
    Addition addition{Addition::Kind::Lookup, second_.name,
                      table.columns[table.require(keys_.own)].name, keys_.theirs};
    addition.sheetsLeftOut = second_.notes.sheetsLeftOut;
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

Addition LookupTable::match(const Table& table, const std::stop_token& stop) const {
    return summarise(table, rowsFor(table, stop));
}

void LookupTable::addTo(Table& table, std::span<const Addition::AddedColumn> wanted,
                        const std::stop_token& stop) const {
    const std::vector<Row> rows = rowsFor(table, stop);
    Addition addition = summarise(table, rows);
    const auto add = [&](const Column& from, std::string name) {
        addition.columns.push_back({name, from.name});
        table.columns.add(gathered(from, rows, std::move(name)));
    };
    if (wanted.empty()) {
        for (const Column& column : second_.columns) {
            if (column.name != second_.columns[second_.require(keys_.theirs)].name) {
                add(column, freeName(table, column.name, suffixFor(second_.name)));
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
