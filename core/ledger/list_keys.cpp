#include "core/ledger/list_keys.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/random.h"
#include "core/ledger/payments.h"
#include "core/table/distinct.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace fraudlens {
namespace {

std::string partText(const Column& column, Row row, const KeyPair& key) {
    if (column.isMissing(row) || column.kind != ColumnKind::DateTime) {
        return keyOf(column, row);
    }
    return key.byDay ? formatDate(column.localTime(row)) : column.text(row);
}

std::vector<const Column*> columnsOf(const Table& table, std::span<const KeyPair> keys,
                                     std::string KeyPair::* side) {
    std::vector<const Column*> columns;
    for (const KeyPair& key : keys) {
        columns.push_back(&table.columns[table.require(key.*side)]);
    }
    return columns;
}

std::string keyText(std::span<const Column* const> columns, std::span<const KeyPair> keys,
                    Row row) {
    std::string text = partText(*columns.front(), row, keys.front());
    for (std::size_t part = 1; part < keys.size(); ++part) {
        text += '\x1f' + partText(*columns[part], row, keys[part]);
    }
    return text;
}

KeyPair pairOf(const Column& own, const Column& theirs) {
    const bool dates = own.kind == ColumnKind::DateTime && theirs.kind == ColumnKind::DateTime;
    const bool measures = own.kind == ColumnKind::Number && !mayBeKey(own);
    return {own.name, theirs.name, dates || measures ? own.kind : ColumnKind::Text,
            dates && own.hasDate && !(own.hasClock && theirs.hasClock)};
}

/// What some keys make of a list and a table.
struct ListMatch {
    std::vector<KeyPair> keys;
    std::vector<Row> rows;
    std::size_t lines = 0; ///< That name a row.
    std::size_t keysFound = 0;
};

ListMatch matchOf(const Table& table, const Table& list, std::vector<KeyPair> keys,
                  const std::stop_token& stop) {
    const ListIndex index(list, keys);
    const std::vector<std::uint32_t> keyOfRow = index.match(table, stop);
    ListMatch match{std::move(keys)};
    std::vector<bool> found(index.keyCount());
    for (Row row = 0; row < keyOfRow.size(); ++row) {
        if (keyOfRow[row] != missingCode) {
            match.rows.push_back(row);
            found[keyOfRow[row]] = true;
        }
    }
    match.keysFound = static_cast<std::size_t>(std::ranges::count(found, true));
    match.lines = static_cast<std::size_t>(std::ranges::count_if(
        index.keyOfLine(), [&](std::uint32_t key) { return key != missingCode && found[key]; }));
    return match;
}

/// A list's own case numbers, which any log with numbered rows would match.
bool countsTheLines(const Column& column) {
    constexpr std::size_t fewestLines = 4;
    std::vector<double> sorted = column.numbers.toVector();
    if (sorted.size() < fewestLines || column.missing > 0) {
        return false;
    }
    std::ranges::sort(sorted);
    return std::ranges::adjacent_find(
               sorted, [](double one, double next) { return next != one + 1; }) == sorted.end();
}

struct KeyCandidate {
    KeyPair key;
    double fit =
        0; ///< From 0 to 1: the list's keys are found, and each names one line and one row.
    int byNames = 0;
};

std::vector<KeyCandidate> singleKeys(const Table& table, const Table& list, const KeyPair& stated,
                                     const std::stop_token& stop) {
    const std::vector theirs = keyCandidates(list, stated.theirs);
    // For each value in the list, the columns that hold it.
    std::unordered_map<std::string, std::vector<std::size_t>> holders;
    std::vector<double> distinct;
    for (const Column* column : theirs) {
        const std::vector<DistinctValue> values = distinctValues(*column, missingCode, stop);
        for (const DistinctValue& value : values) {
            holders[keyOf(*column, value.firstRow)].push_back(distinct.size());
        }
        distinct.push_back(static_cast<double>(values.size()));
    }
    std::vector<KeyCandidate> candidates;
    for (const Column* own : keyCandidates(table, stated.own)) {
        const std::vector<DistinctValue> values = distinctValues(*own, missingCode, stop);
        std::vector<double> found(theirs.size());
        for (const DistinctValue& value : values) {
            if (const auto held = holders.find(keyOf(*own, value.firstRow));
                held != holders.end()) {
                std::ranges::for_each(held->second, [&](std::size_t place) { ++found[place]; });
            }
        }
        for (std::size_t place = 0; place < theirs.size(); ++place) {
            const NameWords ownName(own->name);
            const NameWords name(theirs[place]->name);
            const bool sameName = name.joined() == ownName.joined();
            const bool isOwnNumber = theirs.size() > 1 && countsTheLines(*theirs[place]) &&
                                     !(sameName && name.has(hint::event));
            const bool isMoney =
                name.has(hint::amount, hint::price) || ownName.has(hint::amount, hint::price);
            if (found[place] > 0 && !isOwnNumber && !isMoney) {
                candidates.push_back({pairOf(*own, *theirs[place]),
                                      found[place] / list.rowCount * values.size() / table.rowCount,
                                      (sameName ? 1 : 0) + (name.has(hint::event) ? 2 : 0)});
            }
        }
    }
    return candidates;
}

ListMatch bestSingleKey(const Table& table, const Table& list, const KeyPair& stated,
                        const std::stop_token& stop) {
    std::vector<KeyCandidate> candidates = singleKeys(table, list, stated, stop);
    if (candidates.empty()) {
        refuseWithoutKey(table, list, stated.own);
    }
    const double best = std::ranges::max(candidates, {}, &KeyCandidate::fit).fit;
    std::erase_if(candidates, [&](const KeyCandidate& one) { return one.fit < best / 2; });
    std::ranges::stable_sort(candidates, std::greater(), [](const KeyCandidate& one) {
        return std::pair(one.byNames, one.fit);
    });
    ListMatch match = matchOf(table, list, {candidates.front().key}, stop);
    for (const KeyCandidate& rival : std::span(candidates).subspan(1)) {
        // Keys that name many rows each are only a start, and need no choice.
        if (rival.byNames == candidates.front().byNames &&
            match.rows.size() < 2 * match.keysFound &&
            matchOf(table, list, {rival.key}, stop).rows != match.rows) {
            throw InputError(fmt::format(
                "{} fits {} equally well by {} and by {}. Which is the key? Name it with --on.",
                list.name, table.name, candidates.front().key.text(), rival.key.text()));
        }
    }
    return match;
}

/// For a list without ids: adds the columns, such as the time and the amount, on which nearly all
/// of its lines agree with one of their rows.
ListMatch withFurtherKeys(const Table& table, const Table& list, ListMatch match,
                          const std::stop_token& stop) {
    constexpr std::size_t mostKeys = 4;
    constexpr std::size_t mostColumns = 40;
    // Only the rows that match so far are of interest.
    Table some{.name = table.name, .rowCount = match.rows.size()};
    for (const Column& column : table.columns) {
        if (some.columns.size() < mostColumns || column.name == match.keys.front().own) {
            some.columns.add(takeCells(column, match.rows));
        }
    }
    for (const Column& theirs : list.columns | std::views::take(mostColumns)) {
        for (const Column& own : some.columns) {
            const bool taken = std::ranges::any_of(match.keys, [&](const KeyPair& key) {
                return key.own == own.name || key.theirs == theirs.name;
            });
            if (taken || match.keys.size() == mostKeys || own.isCoded() != theirs.isCoded() ||
                (own.kind == ColumnKind::DateTime) != (theirs.kind == ColumnKind::DateTime) ||
                distinctValues(theirs, 2).size() < 2) {
                continue;
            }
            std::vector<KeyPair> keys = match.keys;
            keys.push_back(pairOf(table.columns[table.require(own.name)], theirs));
            if (ListMatch narrower = matchOf(some, list, std::move(keys), stop);
                10 * narrower.lines >= 9 * match.lines) {
                match = std::move(narrower);
            }
        }
    }
    return match;
}

} // namespace

ListIndex::ListIndex(const Table& list, std::vector<KeyPair> keys) : keys_(std::move(keys)) {
    const std::vector<const Column*> columns = columnsOf(list, keys_, &KeyPair::theirs);
    for (Row line = 0; line < list.rowCount; ++line) {
        if (columns.front()->isMissing(line)) {
            keyOfLine_.push_back(missingCode);
            continue;
        }
        firstParts_.insert(partText(*columns.front(), line, keys_.front()));
        const auto next = static_cast<std::uint32_t>(numbers_.size());
        keyOfLine_.push_back(
            numbers_.try_emplace(keyText(columns, keys_, line), next).first->second);
    }
}

std::vector<std::uint32_t> ListIndex::match(const Table& table, const std::stop_token& stop) const {
    const std::vector<const Column*> columns = columnsOf(table, keys_, &KeyPair::own);
    std::vector<std::uint32_t> codes;
    std::vector<bool> isListed;
    for (const DistinctValue& value : distinctValues(*columns.front(), missingCode, stop, &codes)) {
        isListed.push_back(
            firstParts_.contains(partText(*columns.front(), value.firstRow, keys_.front())));
    }
    for (Row row = 0; row < codes.size(); ++row) {
        const bool listed = codes[row] != missingCode && isListed[codes[row]];
        const auto found = listed ? numbers_.find(keyText(columns, keys_, row)) : numbers_.end();
        codes[row] = found == numbers_.end() ? missingCode : found->second;
    }
    return codes;
}

std::unordered_map<std::uint64_t, std::uint32_t> ListIndex::keysByHash() const {
    std::unordered_map<std::uint64_t, std::uint32_t> hashed;
    for (const auto& [text, number] : numbers_) {
        hashed[deriveSeed(0, text)] = number;
    }
    return hashed;
}

std::vector<std::uint64_t> listKeyHashes(const Table& table, std::span<const KeyPair> keys,
                                         std::span<const Row> rows) {
    const std::vector<const Column*> columns = columnsOf(table, keys, &KeyPair::own);
    std::vector<std::uint64_t> hashes(rows.size());
    std::ranges::transform(rows, hashes.begin(),
                           [&](Row row) { return deriveSeed(0, keyText(columns, keys, row)); });
    return hashes;
}

std::vector<std::string> keyPartsOf(const std::string& on) {
    std::vector<std::string> parts;
    for (const auto part : on | std::views::split(',')) {
        parts.emplace_back(trimmed(std::string_view(part.begin(), part.end())));
    }
    return parts;
}

std::vector<KeyPair> settleListKeys(const Table& table, const Table& list, const std::string& on,
                                    const std::stop_token& stop) {
    if (on.empty()) {
        ListMatch match = bestSingleKey(table, list, {}, stop);
        const bool isId = !hasRepeats(table.columns[table.require(match.keys.front().own)], stop);
        if (!isId && 10 * match.rows.size() > 11 * match.keysFound) {
            match = withFurtherKeys(table, list, std::move(match), stop);
        }
        if (match.rows.size() > 2 * list.rowCount ||
            (!isId && match.rows.size() == table.rowCount)) {
            throw InputError(fmt::format("By {}, the {} of {} would make {} positive. If that is "
                                         "meant, name the key with --on.",
                                         match.keys.front().text(),
                                         formatCount(list.rowCount, "line", "lines"), list.name,
                                         formatCount(match.rows.size(), "row", "rows")));
        }
        return match.keys;
    }
    std::vector<KeyPair> keys;
    for (const std::string& part : table.find(on) ? std::vector{on} : keyPartsOf(on)) {
        const KeyPair stated = statedKeys(table, list, part);
        if (stated.own.empty() || stated.theirs.empty()) {
            keys.push_back(bestSingleKey(table, list, stated, stop).keys.front());
        } else {
            keys.push_back(pairOf(table.columns[table.require(stated.own)],
                                  list.columns[list.require(stated.theirs)]));
        }
    }
    return keys;
}

} // namespace fraudlens
