#include "core/ledger/label_list.h"

#include "core/base/error.h"
#include "core/ledger/list_words.h"
#include "core/table/distinct.h"
#include "core/table/name_words.h"
#include "core/table/row_filter.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace fraudlens {
namespace {

std::vector<std::string> headerOf(const Table& list) {
    std::vector<std::string> names;
    std::ranges::transform(list.columns, std::back_inserter(names),
                           [](const Column& column) { return lowerCase(column.name); });
    std::ranges::sort(names);
    return names;
}

/// With no table at hand, only names can say which column is the key.
std::string likeliestKey(const Table& list) {
    const auto fitOf = [](const Column& column) {
        const NameWords name(column.name);
        const bool isId = name.endsWith(hint::id, hint::key, hint::numbering, hint::reference);
        return isId ? 1 + (name.has(hint::event) ? 1 : 0) : 0;
    };
    return std::ranges::max_element(list.columns, {}, fitOf)->name;
}

std::vector<KeyPair> keysLike(const Table& list, const std::string& on, const ListRule* trained) {
    const std::vector<KeyPair> known = trained != nullptr ? trained->keys : std::vector<KeyPair>();
    std::vector<KeyPair> keys = on.empty() ? known : std::vector<KeyPair>();
    for (const std::string& part : keyPartsOf(on)) {
        const std::size_t equals = part.find('=');
        const auto same = std::ranges::find_if(known, [&](const KeyPair& key) {
            return part == key.own || part == key.theirs || part == key.text();
        });
        if (same != known.end()) {
            keys.push_back(*same);
        } else {
            keys.push_back({part.substr(0, equals),
                            equals == std::string::npos ? part : part.substr(equals + 1)});
        }
    }
    if (keys.empty()) {
        keys.push_back({likeliestKey(list), likeliestKey(list)});
    }
    for (KeyPair& key : keys) {
        if (!list.find(key.theirs) && on.find('=') == std::string::npos) {
            key.theirs = list.find(key.own) || keys.size() > 1 ? key.own : likeliestKey(list);
            if (NameWords(key.theirs).owner() != nullptr && NameWords(key.own).owner() == nullptr) {
                throw InputError(fmt::format("{} has no column for {}. Name the columns that match "
                                             "it to the payments with --on.",
                                             list.name, key.own));
            }
        }
        // Among several, a time or an amount matches by its value, however it is written.
        if (const auto theirs = list.find(key.theirs);
            theirs && keys.size() > 1 && key.kind == ColumnKind::Text) {
            const Column& column = list.columns[*theirs];
            const bool isDate = column.kind == ColumnKind::DateTime;
            key.kind = isDate || (column.kind == ColumnKind::Number && !mayBeKey(column))
                           ? column.kind
                           : key.kind;
            key.byDay = isDate && !column.hasClock;
        }
    }
    return keys;
}

} // namespace

Table readList(const SecondFile& file, const ReadOptions& main, const std::stop_token& stop) {
    try {
        return readSecondFile(file, main, {}, stop);
    } catch (const NoRows&) {
        return {.name = file.path.filename().string()};
    }
}

LabelList LabelList::settled(const Table& list, const SecondFile& file, const Table& table,
                             const Column* time, const std::stop_token& stop) {
    if (list.rowCount == 0) {
        return {list, {}};
    }
    ListRule rule{.keys = settleListKeys(table, list, file.on, stop),
                  .header = headerOf(list),
                  .where = file.where};
    settleVerdict(list, rule);
    std::vector<double> paidAt;
    if (time != nullptr && time->kind == ColumnKind::DateTime) {
        const ListIndex index(list, rule.keys);
        const std::vector<std::uint32_t> keyOfRow = index.match(table, stop);
        std::vector<double> ofKey(index.keyCount(), std::nan(""));
        for (Row row = 0; row < keyOfRow.size(); ++row) {
            if (keyOfRow[row] != missingCode) {
                ofKey[keyOfRow[row]] = time->numbers[row];
            }
        }
        for (const std::uint32_t key : index.keyOfLine()) {
            paidAt.push_back(key == missingCode ? std::nan("") : ofKey[key]);
        }
    }
    rule.date = reportDateOf(list, paidAt);
    return {list, std::move(rule)};
}

LabelList LabelList::likeTrained(const Table& list, const SecondFile& file,
                                 std::span<const Addition> trained) {
    if (list.rowCount == 0) {
        return {list, {}};
    }
    const ListRule* nearest = nullptr;
    bool alike = false;
    for (const Addition& addition : trained) {
        const ListRule& own = addition.list;
        if (!own.keys.empty() && !alike && (nearest == nullptr || own.header == headerOf(list))) {
            nearest = &own;
            alike = own.header.empty() || own.header == headerOf(list);
        }
    }
    const bool keepsVerdict =
        alike || (nearest != nullptr && !nearest->verdict.empty() && list.find(nearest->verdict));
    ListRule rule = keepsVerdict ? *nearest : ListRule();
    rule.keys = keysLike(list, file.on, nearest);
    rule.where = file.where.empty() ? rule.where : file.where;
    if (!keepsVerdict) {
        settleVerdict(list, rule);
    }
    if (rule.date.empty() ? !alike || rule.header.empty() : !list.find(rule.date)) {
        rule.date = reportDateOf(list, {});
    }
    return {list, std::move(rule)};
}

LabelList::LabelList(const Table& list, ListRule rule)
    : summary_{.kind = Addition::Kind::Positives,
               .file = list.name,
               .list = std::move(rule),
               .sheetsLeftOut = list.notes.sheetsLeftOut},
      fingerprint_(list.fingerprint) {
    const ListRule& own = summary_.list;
    if (own.keys.empty()) {
        return;
    }
    summary_.key = own.keys.front().own;
    summary_.theirKey = own.keys.front().theirs;
    fingerprint_ += own.keys.front().text();
    index_.emplace(list, own.keys);
    if (!own.date.empty()) {
        const std::shared_ptr<const Column> dates = labelTimeOf(borrowed(list), own.date, {});
        dates_ =
            dates->kind == ColumnKind::DateTime ? dates->numbers.toVector() : std::vector<double>();
    }
    ofKey_.resize(index_->keyCount());
    const std::vector<bool> positive = positiveLines(list);
    for (Row line = 0; line < list.rowCount; ++line) {
        if (!positive[line]) {
            ++summary_.otherLines;
        } else if (const std::uint32_t key = index_->keyOfLine()[line]; key != missingCode) {
            ofKey_[key].merge({1, dates_.empty() ? std::nan("") : dates_[line]});
        }
    }
}

std::vector<bool> LabelList::positiveLines(const Table& list) {
    ListRule& own = summary_.list;
    std::vector<bool> positive(list.rowCount, true);
    if (!own.where.empty()) {
        const RowSet passing = rowsWhere({.table = list, .words = false}, own.where);
        for (Row line = 0; line < list.rowCount; ++line) {
            positive[line] = passing.contains(line);
        }
    } else if (!own.verdict.empty()) {
        const Column& verdict = list.columns[list.require(own.verdict)];
        const bool wasSettled = !own.positives.empty() || !own.others.empty();
        std::vector<std::uint32_t> codes;
        std::vector<bool> ofValue;
        for (const DistinctValue& value : distinctValues(verdict, missingCode, {}, &codes)) {
            const std::string text = lowerCase(verdict.text(value.firstRow));
            if (std::ranges::count(own.positives, text) + std::ranges::count(own.others, text) ==
                0) {
                (saysFraud(verdict.text(value.firstRow)) ? own.positives : own.others)
                    .push_back(text);
                if (wasSettled) {
                    summary_.unseenReasons.push_back(text);
                }
            }
            ofValue.push_back(std::ranges::count(own.positives, text) > 0);
        }
        for (Row line = 0; line < list.rowCount; ++line) {
            positive[line] = codes[line] != missingCode && ofValue[codes[line]];
        }
    }
    return positive;
}

Addition LabelList::mergeInto(std::span<Label> labels, const Table& table, std::vector<bool>& used,
                              const std::stop_token& stop) const {
    Addition addition = summary_;
    used.resize(ofKey_.size());
    const std::vector<std::uint32_t> keyOfRow =
        index_ ? index_->match(table, stop) : std::vector<std::uint32_t>();
    for (Row row = 0; row < keyOfRow.size(); ++row) {
        if (const std::uint32_t key = keyOfRow[row]; key != missingCode) {
            used[key] = true;
            addition.matchedRows += ofKey_[key].value == 1 ? 1 : 0;
            labels[row].merge(ofKey_[key]);
        }
    }
    addition.unmatchedRows = table.rowCount - addition.matchedRows;
    addition.unusedKeys = static_cast<std::size_t>(std::ranges::count(used, false));
    return addition;
}

std::unordered_map<std::uint64_t, Label> LabelList::positivesByHash() const {
    std::unordered_map<std::uint64_t, Label> positives;
    if (index_) {
        for (const auto& [hash, key] : index_->keysByHash()) {
            positives[hash] = ofKey_[key];
        }
    }
    return positives;
}

void addLabels(Table& table, std::span<const LabelList> lists, std::span<std::vector<bool>> used,
               const std::stop_token& stop) {
    std::vector<Label> labels(table.rowCount);
    const std::size_t first = table.additions.size();
    for (std::size_t place = 0; place < lists.size(); ++place) {
        table.additions.push_back(lists[place].mergeInto(labels, table, used[place], stop));
        table.fingerprint = combinedFingerprint(table.fingerprint, lists[place].fingerprint());
    }
    Addition& addition = table.additions[first];
    const std::string suffix = suffixFor(addition.file);

    std::vector<double> flags(labels.size());
    std::ranges::transform(labels, flags.begin(),
                           [](const Label& one) { return one.value == 1 ? 1 : 0; });
    Column label{.name = freeName(table, "fraud", suffix), .numbers = std::move(flags)};
    addition.columns.push_back({label.name, ""});
    table.columns.add(std::move(label));

    const auto dated = std::ranges::find_if(
        lists, [](const LabelList& list) { return !list.reportDates().empty(); });
    if (dated != lists.end()) {
        Column time{.name = freeName(table, dated->rule().date, suffix),
                    .kind = ColumnKind::DateTime,
                    .hasClock = false};
        std::vector<double> knownAt;
        for (const Label& one : labels) {
            knownAt.push_back(one.knownAt);
            time.hasClock |= one.value == 1 && std::fmod(one.knownAt, secondsPerDay) > 0;
        }
        time.numbers = std::move(knownAt);
        time.missing = time.numbers.countNan();
        addition.columns.push_back({time.name, dated->rule().date});
        table.columns.add(std::move(time));
    }
}

double listedUntil(std::span<const LabelList> lists) {
    std::vector<double> dates;
    for (const LabelList& list : lists) {
        std::ranges::copy_if(list.reportDates(), std::back_inserter(dates),
                             [](double date) { return !std::isnan(date); });
    }
    return listedUntil(dates);
}

double listedUntil(std::span<const double> dates) {
    // Of dates that come at random, one gap in a thousand is this many times their mean.
    constexpr double rareGap = 7;
    constexpr std::size_t fewestDates = 10;
    if (dates.size() < fewestDates) {
        return std::numeric_limits<double>::infinity();
    }
    const auto [first, last] = std::ranges::minmax(dates);
    const double meanGap = (last - first) / static_cast<double>(dates.size() - 1);
    return secondsPerDay * (std::floor((last + rareGap * meanGap) / secondsPerDay) + 1);
}

} // namespace fraudlens
