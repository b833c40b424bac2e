#include "core/features/feature_terms.h"

#include "core/table/expression_syntax.h"

#include <fmt/format.h>

namespace fraudlens {
namespace {

/// Empty where one column holds the time as it is.
std::string nameOfMadeTime(const Table& table, const TimeParts& parts) {
    const bool isMade = parts.all().size() > 1 || parts.unixUnits > 0;
    return isMade ? freeName(table, "event_time", "_") : "";
}

std::string writeTerm(const Dataset& data, const FeatureSpec& spec,
                      std::string (*writeName)(std::string_view)) {
    const TimeParts& parts = data.plan.time;
    std::string time = nameOfMadeTime(*data.table, parts);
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

std::string inBackticks(std::string_view name) {
    return inQuotes(name, '`');
}

} // namespace

FilterScope scopeOf(const Dataset& data) {
    FilterScope scope{.table = *data.table,
                      .derived = data.derived.get(),
                      .timeName = nameOfMadeTime(*data.table, data.plan.time)};
    if (!scope.timeName.empty()) {
        scope.time = eventTime(data.table, data.plan.time);
    }
    for (const Feature& feature : data.features) {
        if (std::string shown = feature.spec.shownName(); shown != feature.spec.column) {
            scope.aliases.push_back({std::move(shown), writeTerm(data, feature.spec, inBackticks)});
        }
    }
    return scope;
}

FilterScope ruleScopeOf(const Dataset& data) {
    FilterScope scope = scopeOf(data);
    scope.words = false;
    for (std::size_t place = 0; place < data.roles.columns.size(); ++place) {
        const ColumnRole& part = data.roles.columns[place];
        const std::string& name = data.table->columns[place].name;
        if (name == data.labelColumn) {
            scope.barred[name] = "is the label, which new rows will not have.";
        } else if (part.role == Role::LabelTime) {
            scope.barred[name] = "says when the label became known, which new rows will not have.";
        } else if (!part.feature && (part.concern == Concern::Future || part.givesLabelAway)) {
            scope.barred[name] = "is not known when a row comes. " + part.objection;
        }
    }
    return scope;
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
    const std::string made = nameOfMadeTime(*data.table, parts);
    return nameInCondition(made.empty() ? parts.lead() : made);
}

} // namespace fraudlens
