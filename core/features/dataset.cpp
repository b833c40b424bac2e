#include "core/features/dataset.h"

#include "core/base/format.h"
#include "core/features/feature_terms.h"
#include "core/features/history_windows.h"
#include "core/features/new_columns.h"
#include "core/features/owners.h"
#include "core/table/distinct.h"
#include "core/table/expression_hints.h"
#include "core/table/expression_values.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

/// Of equal stems, the shorter name comes first, so that fold2 is before fold10.
bool namedBefore(std::string_view one, std::string_view other) {
    const auto key = [](std::string_view name) {
        return std::tuple(name.substr(0, name.find_last_not_of("0123456789") + 1), name.size(),
                          name);
    };
    return key(one) < key(other);
}

std::vector<std::uint32_t> foldsOf(const Dataset& data, const Column& column,
                                   const std::stop_token& stop) {
    constexpr std::size_t mostFolds = 10'000;
    std::vector<std::uint32_t> folds;
    const std::vector<DistinctValue> values = distinctValues(column, mostFolds, stop, &folds);
    if (values.size() > mostFolds) {
        throw InputError(fmt::format("{}: {} cannot give the folds: it has over {} values.",
                                     data.table->name, column.name, formatCount(mostFolds)));
    }
    std::vector<std::uint32_t> order;
    std::vector<bool> used(values.size());
    for (const Row row : data.rows) {
        if (folds[row] == missingCode) {
            throw InputError(fmt::format("{}: {} gives no fold for row {}, counting from 1.",
                                         data.table->name, column.name, row + 1));
        }
        if (!used[folds[row]]) {
            used[folds[row]] = true;
            order.push_back(folds[row]);
        }
    }
    std::ranges::sort(order, [&](std::uint32_t one, std::uint32_t other) {
        const Row left = values[one].firstRow;
        const Row right = values[other].firstRow;
        return column.isCoded() ? namedBefore(column.text(left), column.text(right))
                                : column.numbers[left] < column.numbers[right];
    });
    std::vector<std::uint32_t> ranks(values.size());
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
        ranks[order[rank]] = rank;
    }
    // A row without a label is in no fold, whatever stands here.
    for (std::uint32_t& fold : folds) {
        fold = fold == missingCode ? 0 : ranks[fold];
    }
    return folds;
}

double dayIn(TimeUnit unit) {
    switch (unit) {
    case TimeUnit::Milliseconds:
        return 86'400'000;
    case TimeUnit::Seconds:
        return 86'400;
    case TimeUnit::Hours:
        return 24;
    default:
        return 1;
    }
}

void setAmounts(Dataset& data) {
    const Column& column = data.table->columns[*data.roles.amount];
    data.plan.amount = column.name;
    data.plan.amountRule = data.roles.amountRule;
    data.amounts = column.numbers.doubles();
    if (data.roles.amountRule.unit != 1) {
        const auto paid =
            std::make_shared<const std::vector<double>>(paidAmounts(column, data.roles.amountRule));
        data.amounts = *paid;
        data.owned.push_back(paid);
    }
    data.currencies = mixedCurrencies(*data.table, data.roles);
    if (!data.currencies) {
        return;
    }
    const auto& rates = data.roles.choices.rates;
    const auto converted = std::make_shared<const std::vector<double>>(
        rates.empty() ? std::vector<double>() : data.currencies->convert(data.amounts, rates));
    data.amounts = *converted;
    data.owned.push_back(converted);
    if (!rates.empty()) {
        data.currencies.reset();
    }
}

void setTimes(Dataset& data) {
    const Roles& roles = data.roles;
    const auto& time = data.timeColumn = eventTime(data.table, roles.timeParts);
    data.plan.time = roles.timeParts;
    if (roles.timeParts.all().size() > 1 || roles.timeParts.unixUnits > 0) {
        data.plan.madeTime = freeName(*data.table, "event_time", "_");
    }
    data.times = time->numbers.doubles();
    data.timesAreDates = time->kind == ColumnKind::DateTime && time->hasDate;
    data.timesHaveClock = time->hasClock;
    if (roles.timeUnit) {
        data.dayLength = dayIn(*roles.timeUnit);
    }
    if (roles.labelTime) {
        const auto known =
            labelTimeOf(data.table, data.table->columns[*roles.labelTime].name, roles.timeParts);
        if (known->kind != time->kind && known->missing < data.table->rowCount) {
            throw InputError(fmt::format(
                "{}: {} cannot be the label's time, as only one of it and {} holds dates.",
                data.table->name, known->name, time->name));
        }
        data.owned.push_back(known);
        data.labelTimes = known->numbers.doubles();
        data.labelTimeColumn = known->name;
    }
}

/// One delay sets the gap, the inner splits and the history alike.
void settleLabelTiming(Dataset& data) {
    const RoleChoices& choices = data.roles.choices;
    HistoryPlan& plan = data.plan.history;
    plan.day = data.dayLength.value_or(1);
    if (data.timeline && data.hasLabel()) {
        const LabelArrival arrival =
            labelArrival(*data.timeline, data.labels, data.times, data.labelTimes);
        if (!choices.allLabelsIn) {
            data.unripe = findUnripeDays(*data.timeline, data.times, arrival);
        }
        plan.labelDelay = labelDelayOf(*data.timeline, arrival, data.unripe);
        plan.unreported = unreportedIn(*data.timeline, data.times);
    }
    plan.labelDelay = choices.labelDelay.value_or(plan.labelDelay);
}

void derive(Dataset& data, const std::stop_token& stop, const Progress& progress) {
    const std::vector<NewColumn> spares = spareColumns(data);
    if (!data.hasHistory() && data.roles.choices.newColumns.empty() && spares.empty()) {
        return;
    }
    const auto derived = std::make_shared<Table>();
    data.derived = derived;
    if (data.hasHistory()) {
        const HistoryPlan& plan = data.plan.history;
        const TableHistory history =
            historyOf(plan, *data.table, data.times, {data.labelsOrNone(), data.labelTimes}, stop);
        derived->columns = deriveHistory(plan, history.rows, history.tableRows,
                                         data.table->rowCount, stop, progress);
    }
    for (const NewColumn& column : data.roles.choices.newColumns) {
        derived->columns.add(addNewColumn(data, column, stop));
    }
    for (const NewColumn& column : spares) {
        derived->columns.add(addNewColumn(data, column, stop));
        data.plan.computed.back().spare = true;
    }
}

void addFeatures(Dataset& data) {
    const RoleChoices& choices = data.roles.choices;
    std::vector<FeatureSpec> specs =
        columnFeatureSpecs(*data.table, data.roles, data.timeColumn.get());
    for (const HistoryFeature& feature : data.plan.history.features) {
        if (!choices.noHistory && isWanted(choices, feature.name)) {
            specs.push_back(specOf(data.plan.history, feature, data.wording));
        }
    }
    std::ranges::move(newFeatureSpecs(data), std::back_inserter(specs));
    data.features = makeFeatures(data.plan, specs, data.table, data.derived);
}

/// With its labels, amounts and times, and no features yet.
Dataset labelAndPlace(std::shared_ptr<const Table> table, const Roles& roles,
                      const std::stop_token& stop) {
    Dataset data;
    data.table = std::move(table);
    data.roles = roles;
    const ColumnList& columns = data.table->columns;

    data.wording = wordingFor(*data.table, roles);
    if (roles.positive) {
        data.labelColumn = columns[*roles.label].name;
        data.positiveValue = *roles.positive;
        data.labels = labelsOf(columns[*roles.label], roles.labelRule, stop);
    }
    data.labels.resize(data.table->rowCount);
    data.rows.reserve(data.labels.size());
    forEachRow(data.labels.size(), stop, [&](Row row) {
        if (data.labels[row] == noLabel) {
            data.labels[row] = 0;
        } else {
            data.rows.push_back(row);
            data.positives += data.labels[row];
        }
    });

    if (roles.amount) {
        setAmounts(data);
    }
    if (roles.time) {
        setTimes(data);
    }
    placeOnDays(data);
    return data;
}

/// After `fraud = 1 or amount > 500`, a small amount would give the label away.
void requireNoLeakIntoPart(const Dataset& whole, const std::string& where) {
    const FilterScope scope = scopeOf(whole);
    const std::map<std::string, std::string> barred = ruleScopeOf(whole).barred;
    for (const std::string& part : conjunctsOf(where)) {
        const std::vector<std::string> columns = columnsOf(parseCondition(scope, part));
        for (const std::string& column : columns) {
            if (columns.size() > 1 && barred.contains(column)) {
                throw InputError(fmt::format(
                    "The condition {} ties other columns to {}, and so gives the label away: {} {}",
                    shortened(part, 100), column, column, barred.at(column)));
            }
        }
    }
}

std::vector<Row> rowsOfPart(const Dataset& whole, const std::string& where,
                            const std::stop_token& stop) {
    const FilterScope scope = scopeOf(whole);
    const std::string shown = shortened(where, 100);
    try {
        const Expression condition = parseCondition(scope, where);
        requireNoLeakIntoPart(whole, where);
        std::vector<Row> rows = rowsWhere(scope, condition, stop).rows();
        if (rows.empty()) {
            throw InputError(std::string(
                trimmed(fmt::format("{}: no row meets the condition {}. {}", whole.table->name,
                                    shown, unheldValues(scope, condition, stop)))));
        }
        return rows;
    } catch (const FilterError& error) {
        throw InputError(fmt::format("In the condition {}: {}", shown, error.what()));
    }
}

/// How late labels come, and what money is worth, are the whole log's.
Dataset partWhere(const std::shared_ptr<const Dataset>& whole, const std::string& where,
                  const std::stop_token& stop) {
    const std::vector<Row> rows = rowsOfPart(*whole, where, stop);
    const auto table = std::make_shared<const Table>(partOf(*whole->table, rows));
    Dataset part = labelAndPlace(table, rolesInPart(whole->roles, *table), stop);
    part.where = trimmed(where);
    part.whole = whole;
    part.plan = whole->plan;
    if (whole->derived) {
        part.derived =
            std::make_shared<const Table>(Table{.columns = partOf(whole->derived->columns, rows)});
    }
    if (!whole->amounts.empty() && !whole->roles.choices.rates.empty()) {
        const auto converted = std::make_shared<std::vector<double>>(rows.size());
        std::ranges::transform(rows, converted->begin(),
                               [&](Row row) { return whole->amounts[row]; });
        part.amounts = *converted;
        part.owned.push_back(converted);
    }
    if (whole->unripe && part.timeline && !part.timeline->within(whole->unripe->span).empty()) {
        part.unripe = whole->unripe;
        part.unripe->expectedPositives *=
            static_cast<double>(part.positives) /
            static_cast<double>(std::max<std::size_t>(whole->positives, 1));
    }
    addFeatures(part);
    return part;
}

} // namespace

std::string Dataset::name() const {
    return where.empty() ? table->name
                         : fmt::format("{} where {}", table->name, shortened(where, 100));
}

std::size_t Dataset::featureCount() const {
    const auto spares = static_cast<std::size_t>(
        std::ranges::count_if(features, [](const Feature& one) { return one.spec.spare; }));
    return spares == features.size() ? spares : features.size() - spares;
}

const HistoryFeature* Dataset::historyBehind(const Feature& feature) const {
    const auto found =
        std::ranges::find(plan.history.features, feature.spec.name, &HistoryFeature::name);
    return found == plan.history.features.end() ? nullptr : &*found;
}

std::vector<const HistoryFeature*> Dataset::historyUsedBy(const Feature& feature) const {
    const std::vector<std::string> inputs = plan.withInputs({feature.spec.column});
    std::vector<const HistoryFeature*> used;
    for (const HistoryFeature& history : plan.history.features) {
        if (std::ranges::count(inputs, history.name) > 0) {
            used.push_back(&history);
        }
    }
    return used;
}

std::vector<std::uint8_t> Dataset::labelsOrNone() const {
    std::vector<std::uint8_t> all(hasLabel() ? labels.size() : 0, noLabel);
    for (const Row row : std::span(rows).first(hasLabel() ? rows.size() : 0)) {
        all[row] = labels[row];
    }
    return all;
}

Dataset makeDataset(std::shared_ptr<const Table> table, const Roles& roles, std::stop_token stop,
                    const Progress& progress, const std::string& where) {
    Dataset data = labelAndPlace(std::move(table), roles, stop);
    settleLabelTiming(data);
    data.plan.history = planHistory(*data.table, roles, data.plan.history, where);
    derive(data, stop, progress);
    addFeatures(data);
    if (!trimmed(where).empty()) {
        data = partWhere(std::make_shared<const Dataset>(std::move(data)), where, stop);
    }
    data.copies = findCopies(*data.table, data.roles, data, stop);
    numberOwners(data, stop);
    if (roles.foldColumn) {
        data.givenFolds = foldsOf(data, data.table->columns[*roles.foldColumn], stop);
    }
    return data;
}

Dataset makeDataset(Table table, const RoleChoices& choices, std::stop_token stop) {
    const Roles roles = guessRoles(table, choices, stop);
    return makeDataset(std::make_shared<const Table>(std::move(table)), roles, std::move(stop));
}

void placeOnDays(Dataset& data) {
    if (!data.times.empty() && data.dayLength) {
        auto timeline = std::make_shared<const Timeline>(data.times, data, *data.dayLength);
        data.timeline = timeline->stretches().empty() ? nullptr : std::move(timeline);
    }
}

void requireDays(const Dataset& data, std::string_view purpose) {
    if (data.times.empty() || (data.dayLength && !data.timeline)) {
        throw InputError(fmt::format("{} needs a time column, and {} has none. Choose one under "
                                     "Columns, or with --time.",
                                     purpose, data.table->name));
    }
    if (!data.dayLength) {
        throw InputError(fmt::format("{} needs the unit of the time column in {}. State it under "
                                     "Columns, or with --time-unit.",
                                     purpose, data.table->name));
    }
}

std::string formatTime(const Dataset& data, double time) {
    return data.timesAreDates ? formatDate(time)
                              : "day " + formatNumber(time / data.dayLength.value_or(1), 6);
}

std::string formatSpan(const Dataset& data, TimeSpan span) {
    const Timeline& timeline = *data.timeline;
    const double last = std::max(span.start, timeline.dayStart(span.end - timeline.day() * 1e-6));
    const std::string first = formatTime(data, span.start);
    return last == span.start ? first : first + " to " + formatTime(data, last);
}

} // namespace fraudlens
