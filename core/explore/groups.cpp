#include "core/explore/groups.h"

#include "core/base/error.h"
#include "core/explore/conditions.h"
#include "core/features/feature_terms.h"
#include "core/table/distinct.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace fraudlens {
namespace {

using SharedKey = std::shared_ptr<const GroupKey>;

SharedKey makeKey(const Dataset& data, const NamedTerm& named, const std::stop_token& stop) {
    const std::optional<std::size_t> own = data.table->find(named.name);
    auto key = std::make_shared<GroupKey>(GroupKey{
        named, own ? std::shared_ptr<const Column>(data.table, &data.table->columns[*own])
                   : std::make_shared<const Column>(valuesOf(scopeOf(data), named.term, stop))});
    const auto values = static_cast<std::uint32_t>(
        distinctValues(*key->column, missingCode, stop, &key->codes).size());
    std::ranges::replace(key->codes, missingCode, values);
    key->codeCount = values + 1;
    return key;
}

NamedTerm termOfColumn(const Column& column) {
    return {column.name, nameInCondition(column.name)};
}

/// Numbers the pairs of a group and a code within it.
Grouping refined(const Grouping& outer, const GroupKey& key, const RowSet& rows) {
    std::vector<std::uint32_t> codes(key.codes.size());
    std::vector<std::uint32_t> newestOfCode(key.codeCount); // From 1.
    std::uint32_t count = 0;
    for (std::size_t group = 0; group < outer.size(); ++group) {
        const std::uint32_t before = count;
        for (const Row row : outer[group]) {
            std::uint32_t& newest = newestOfCode[key.codes[row]];
            newest = newest > before ? newest : ++count;
            codes[row] = newest - 1;
        }
    }
    return groupByCodes(rows, codes, count);
}

std::vector<std::uint32_t> countDistinct(const Grouping& grouping, const GroupKey& key) {
    std::vector<std::uint32_t> counts(grouping.size());
    std::vector<std::uint32_t> lastGroup(key.codeCount, missingCode);
    for (std::uint32_t group = 0; group < grouping.size(); ++group) {
        lastGroup.back() = group; // A missing cell is no value.
        for (const Row row : grouping[group]) {
            counts[group] += std::exchange(lastGroup[key.codes[row]], group) != group ? 1 : 0;
        }
    }
    return counts;
}

} // namespace

RowTotals totalsOf(std::span<const Row> rows, const Dataset& data, const RowClasses& classes) {
    RowTotals totals{.rows = rows.size()};
    for (const Row row : rows) {
        const double amount =
            data.amounts.empty() || std::isnan(data.amounts[row]) ? 0 : data.amounts[row];
        totals.labelled += classes.labelled.contains(row) ? 1 : 0;
        totals.amount += amount;
        if (classes.positives.contains(row)) {
            ++totals.positives;
            totals.positiveAmount += amount;
        }
    }
    return totals;
}

std::string GroupKey::text(Row row) const {
    if (named.kind == FeatureKind::Weekday) {
        return Feature{.spec = {.kind = named.kind}, .numbers = column->numbers}.text(row);
    }
    return column->text(row);
}

std::vector<std::size_t> ownerColumns(const Dataset& data) {
    constexpr std::size_t fewestValues = 10;
    const ColumnList& columns = data.table->columns;
    std::vector<std::size_t> places = data.roles.entities;
    for (std::size_t place = 0; place < columns.size(); ++place) {
        const ColumnRole& part = data.roles.columns[place];
        const bool names = columns[place].levels.size() >= fewestValues ||
                           (part.concern == Concern::Identifier && !part.rowId);
        // A card's type is named like a card, but is a kind of thing.
        const bool named = names && !entityNoun(columns[place].name).empty() &&
                           !NameWords(columns[place].name).has(hint::kindOfThing);
        if ((named || place == data.roles.group) && std::ranges::count(places, place) == 0) {
            places.push_back(place);
        }
    }
    return places;
}

std::vector<std::size_t> entityColumns(const Dataset& data) {
    constexpr std::size_t most = 4;
    if (!data.roles.entities.empty()) {
        return data.roles.entities;
    }
    std::vector<std::size_t> places = ownerColumns(data);
    places.resize(std::min(places.size(), most));
    return places;
}

std::vector<NamedTerm> groupingTerms(const Dataset& data) {
    const ColumnList& columns = data.table->columns;
    const std::vector<std::size_t> entities = entityColumns(data);
    std::vector<NamedTerm> terms(entities.size());
    std::ranges::transform(entities, terms.begin(),
                           [&](std::size_t place) { return termOfColumn(columns[place]); });
    for (std::size_t place = 0; place < columns.size(); ++place) {
        if (std::ranges::count(entities, place) == 0) {
            terms.push_back(termOfColumn(columns[place]));
        }
    }
    std::ranges::move(termsBesideFeatures(data), std::back_inserter(terms));
    for (const Feature& feature : data.features) {
        if (!columns.find(feature.spec.name)) {
            terms.push_back({feature.spec.shownName(), termOf(data, feature), feature.spec.kind});
        }
    }
    return terms;
}

std::string usualGroupingName(const Dataset& data, const Overview& overview) {
    if (const std::vector<std::size_t> entities = entityColumns(data); !entities.empty()) {
        return data.table->columns[entities.front()].name;
    }
    for (const std::size_t facet : overview.bySeparation()) {
        if (overview.facets[facet].hasBars()) {
            return overview.facets[facet].name;
        }
    }
    return data.hasLabel() ? data.labelColumn : data.table->columns.front().name;
}

bool GroupKeys::isEntity(std::string_view column) const {
    return std::ranges::any_of(entityColumns_, [&](std::size_t place) {
        return data_->table->columns[place].name == column;
    });
}

SharedKey GroupKeys::key(const std::string& name, const std::stop_token& stop) const {
    const auto feature =
        std::ranges::find(data_->features, name, [](const Feature& one) { return one.spec.name; });
    const std::vector<NamedTerm> terms = groupingTerms(*data_);
    std::vector<std::string> names(terms.size());
    std::ranges::transform(terms, names.begin(), &NamedTerm::name);
    const std::optional<std::size_t> place =
        findName(names, feature != data_->features.end() ? feature->spec.shownName() : name);
    if (!place && name.ends_with(')')) {
        return makeKey(*data_, {name, name}, stop);
    }
    if (!place) {
        throw InputError(data_->table->name + ": " + noSuchColumn(names, name));
    }
    return *place < entityColumns_.size() ? entities(stop)[*place]
                                          : makeKey(*data_, terms[*place], stop);
}

const std::vector<SharedKey>& GroupKeys::entities(const std::stop_token& stop) const {
    return cache_.get<std::vector<SharedKey>>([&] {
        std::vector<SharedKey> keys(entityColumns_.size());
        parallelFor(keys.size(), [&](std::size_t place) {
            keys[place] =
                makeKey(*data_, termOfColumn(data_->table->columns[entityColumns_[place]]), stop);
        });
        return keys;
    });
}

const std::vector<Grouping>& GroupKeys::entityRows(const std::stop_token& stop) const {
    const std::vector<SharedKey>& keys = entities(stop);
    return cache_.get<std::vector<Grouping>>([&] {
        std::vector<Grouping> groupings(keys.size());
        parallelFor(keys.size(), [&](std::size_t place) {
            groupings[place] = groupByCodes(RowSet::all(data_->table->rowCount), keys[place]->codes,
                                            keys[place]->codeCount);
        });
        return groupings;
    });
}

std::vector<Row> GroupTable::members(const Line& line) const {
    std::vector<bool> met(keys.front()->codeCount);
    std::vector<Row> rows;
    for (const Row row : grouping[line.group]) {
        if (const std::uint32_t code = keys.front()->codes[row]; !met[code]) {
            met[code] = true;
            rows.push_back(row);
        }
    }
    return rows;
}

std::vector<std::string> GroupTable::conditions(const Line& line) const {
    const std::vector<Row> rows = ofRings ? members(line) : std::vector{firstRow(line)};
    std::vector<std::string> each(keys.size());
    std::ranges::transform(keys, each.begin(), [&](const SharedKey& key) {
        return cellsCondition(key->named.term, *key->column, rows);
    });
    return each;
}

void addUp(GroupTable& table, const GroupKeys& keys, const RowClasses& classes,
           const std::stop_token& stop) {
    constexpr std::size_t partsOfTotals = 8;
    table.counted = keys.entities(stop);
    table.distinct.resize(table.counted.size());
    table.lines.resize(table.grouping.size());
    parallelFor(table.counted.size() + partsOfTotals, [&](std::size_t task) {
        throwIfStopped(stop);
        if (task < table.counted.size()) {
            table.distinct[task] = countDistinct(table.grouping, *table.counted[task]);
            return;
        }
        const std::size_t part = task - table.counted.size();
        for (std::size_t group = table.lines.size() * part / partsOfTotals;
             group < table.lines.size() * (part + 1) / partsOfTotals; ++group) {
            table.lines[group] = {static_cast<std::uint32_t>(group),
                                  totalsOf(table.grouping[group], keys.data(), classes)};
        }
    });
    std::ranges::stable_sort(table.lines, std::greater(), [](const GroupTable::Line& line) {
        return std::pair(line.totals.positives, line.totals.rows);
    });
}

GroupTable groupRows(const GroupKeys& keys, const RowClasses& classes,
                     std::span<const std::string> by, const RowSet& rows,
                     const std::stop_token& stop) {
    if (by.empty()) {
        throw InputError("Name a column to group by.");
    }
    GroupTable table;
    for (const std::string& name : by) {
        const GroupKey& key = *table.keys.emplace_back(keys.key(name, stop));
        table.grouping = table.keys.size() == 1 ? groupByCodes(rows, key.codes, key.codeCount)
                                                : refined(table.grouping, key, rows);
    }
    addUp(table, keys, classes, stop);
    return table;
}

} // namespace fraudlens
