#include "core/features/feature_terms.h"

#include "core/ledger/listed_values.h"
#include "core/table/expression_syntax.h"

#include <fmt/format.h>

namespace fraudlens {
namespace {

std::string writeTerm(const Dataset& data, const FeatureSpec& spec,
                      std::string (*writeName)(std::string_view)) {
    const TimeParts& parts = data.plan.time;
    std::string time = data.plan.madeTime;
    if (time.empty() && !parts.date.empty()) {
        time = parts.lead();
    }
    const bool isEvent = isFromDates(spec.kind) && !time.empty() && spec.column == parts.lead();
    std::string own = writeName(isEvent ? time : spec.column);
    switch (spec.kind) {
    case FeatureKind::Hour:
        return fmt::format("hour({})", own);
    case FeatureKind::Weekday:
        return fmt::format("weekday({})", own);
    case FeatureKind::DaysBefore:
        return fmt::format("days({}, {})", own, writeName(time));
    case FeatureKind::YearsBefore:
        return fmt::format("years({}, {})", own, writeName(time));
    case FeatureKind::Number:
    case FeatureKind::Category:
    case FeatureKind::History:
        break;
    }
    return data.plan.negates(spec) ? "-" + own : own;
}

/// Empty if a column of the table is known when a row comes.
std::string whyUnknownInTime(const Dataset& data, std::size_t place) {
    const ColumnRole& part = data.roles.columns[place];
    if (data.table->columns[place].name == data.labelColumn) {
        return "is the label, which new rows will not have.";
    }
    if (part.role == Role::LabelTime) {
        return "says when the label became known, which new rows will not have.";
    }
    if (!part.feature && (part.concern == Concern::Future || part.givesLabelAway)) {
        return "is not known when a row comes. " + part.objection;
    }
    return {};
}

std::string inBackticks(std::string_view name) {
    return inQuotes(name, '`');
}

} // namespace

FilterScope scopeOf(const Dataset& data) {
    FilterScope scope{.table = *data.table,
                      .derived = data.derived.get(),
                      .time = data.plan.madeTime.empty() ? nullptr : data.timeColumn,
                      .timeName = data.plan.madeTime};
    const HistoryPlan& history = data.plan.history;
    for (const HistoryFeature& feature : history.features) {
        scope.aliases.push_back(
            {specOf(history, feature, data.wording).shownName(), inBackticks(feature.name)});
    }
    // From the roles, as new columns are read before the features are made.
    if (!data.roles.columns.empty()) {
        for (const FeatureSpec& spec :
             columnFeatureSpecs(*data.table, data.roles, data.timeColumn.get())) {
            if (spec.name != spec.column) {
                scope.aliases.push_back({spec.name, writeTerm(data, spec, inBackticks)});
            }
        }
    }
    return scope;
}

FilterScope ruleScopeOf(const Dataset& data) {
    FilterScope scope = scopeOf(data);
    scope.words = false;
    scope.lists = [&data](const ValueList::Source& source) {
        const std::vector<ValueList>& known = data.roles.choices.lists;
        const auto list = std::ranges::find(known, source, &ValueList::source);
        return list != known.end()
                   ? *list
                   : readValueList(source, data.table->path.parent_path(), data.table->resolved);
    };
    if (data.timesAreDates && !data.plan.time.date.empty()) {
        scope.listClock = data.plan.madeTime.empty() ? data.plan.time.lead() : data.plan.madeTime;
    }
    for (std::size_t place = 0; place < data.roles.columns.size(); ++place) {
        if (std::string cause = whyUnknownInTime(data, place); !cause.empty()) {
            scope.barred[data.table->columns[place].name] = std::move(cause);
        }
    }
    for (const ComputedColumn& column : data.plan.computed) {
        for (const std::string& input : columnsOf(column.expression)) {
            if (const auto barred = scope.barred.find(input); barred != scope.barred.end()) {
                scope.barred[column.name] =
                    fmt::format("is made from {}, which {}", input, barred->second);
            }
        }
    }
    return scope;
}

void checkRule(const Dataset& data, std::string_view condition) {
    static_cast<void>(parseCondition(ruleScopeOf(data), condition));
}

std::string termOf(const Dataset& data, const Feature& feature) {
    std::string term = writeTerm(data, feature.spec, nameInCondition);
    // A file may have a column that is named "hour(time)".
    const bool isTaken = term != feature.spec.column && data.table->find(term);
    return isTaken ? writeTerm(data, feature.spec, inBackticks) : term;
}

std::string timeTermOf(const Dataset& data) {
    const TimeParts& parts = data.plan.time;
    if (parts.date.empty()) {
        return {};
    }
    return nameInCondition(data.plan.madeTime.empty() ? parts.lead() : data.plan.madeTime);
}

} // namespace fraudlens
