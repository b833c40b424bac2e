#include "core/ledger/listed_values.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/ledger/label_list.h"
#include "core/ledger/list_words.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <map>

namespace fraudlens {
namespace {

const Column& listedColumn(const Table& list, const ValueList::Source& source) {
    if (!source.column.empty()) {
        return list.columns[list.require(source.column)];
    }
    if (const std::optional<std::size_t> alike = list.find(source.term)) {
        return list.columns[*alike];
    }
    std::vector<std::string> names;
    for (const Column& column : list.columns) {
        if (column.kind != ColumnKind::DateTime || list.columns.size() == 1) {
            names.push_back(column.name);
        }
    }
    if (names.size() != 1) {
        throw InputError(fmt::format(
            R"({0} has no column {1}. Name the one that holds the values, as in file("{0}", "{2}").)",
            list.name, source.term, list.columns.front().name));
    }
    return list.columns[list.require(names.front())];
}

} // namespace

ValueList readValueList(const ValueList::Source& source, const std::filesystem::path& folder,
                        const ReadOptions& usual) {
    std::error_code unknown;
    const bool isBeside = !std::filesystem::exists(source.file, unknown) &&
                          std::filesystem::exists(folder / source.file, unknown);
    SecondFile file{isBeside ? folder / source.file : std::filesystem::path(source.file)};
    const Table list = readList(file, usual, {});
    if (list.rowCount == 0) {
        return {source};
    }
    if (list.rowCount > longestValueList) {
        throw InputError(fmt::format("{} has {} rows, and a rule's list may have {}.", list.name,
                                     formatCount(list.rowCount), formatCount(longestValueList)));
    }
    const Column& column = listedColumn(list, source);
    const std::optional<std::size_t> date = list.find(reportDateOf(list, {}));
    const Column* const dates =
        date && list.columns[*date].kind == ColumnKind::DateTime ? &list.columns[*date] : nullptr;

    std::map<std::string, double> firstListed;
    for (Row row = 0; row < list.rowCount; ++row) {
        if (column.isMissing(row)) {
            continue;
        }
        double since = std::numeric_limits<double>::lowest();
        if (dates != nullptr && !dates->isMissing(row)) {
            // A date alone does not say whether a payment of that day came first.
            since = dates->numbers[row] + (dates->hasClock ? 0 : secondsPerDay - 1);
        }
        double& earliest = firstListed.try_emplace(column.text(row), since).first->second;
        earliest = std::min(earliest, since);
    }
    // The first line of a bare list of words looks like a header.
    if (list.columns.size() == 1 && !column.unnamed && source.column.empty() &&
        !list.find(source.term)) {
        firstListed.try_emplace(column.name);
    }
    ValueList values{source};
    for (const auto& [value, since] : firstListed) {
        values.values.push_back(value);
        if (dates != nullptr) {
            values.since.push_back(since);
        }
    }
    return values;
}

} // namespace fraudlens
