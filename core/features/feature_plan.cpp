#include "core/features/feature_plan.h"

#include "core/base/error.h"
#include "core/roles/picks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

double partOfWeek(double time, FeatureKind kind) {
    constexpr std::int64_t week = 7 * 86400L;
    constexpr std::int64_t sinceMonday = 3 * 86400L; // 1970 began on a Thursday.
    if (std::isnan(time)) {
        return time;
    }
    const auto seconds = static_cast<std::int64_t>(time < 0 ? std::floor(time) : time);
    const std::int64_t hourOfWeek = ((seconds + sinceMonday) % week + week) % week / 3600;
    const std::int64_t part = kind == FeatureKind::Hour ? hourOfWeek % 24 : hourOfWeek / 24;
    return static_cast<double>(part);
}

void requireKind(const Table& table, const Column& column, FeatureKind kind) {
    const ColumnKind needed = kind == FeatureKind::Category ? ColumnKind::Category
                              : isFromDates(kind)           ? ColumnKind::DateTime
                                                            : ColumnKind::Number;
    if (needed == ColumnKind::Category ? !column.isCoded() : column.kind != needed) {
        throw InputError(fmt::format("{}: {} is of the kind {}, where {} is needed.", table.name,
                                     column.name, nameOf(column.kind), nameOf(needed)));
    }
}

bool needsEventTime(const FeaturePlan& plan, const FeatureSpec& spec) {
    return traitsOf(spec.kind).needsEventTime ||
           (isFromDates(spec.kind) && !plan.time.date.empty() && spec.column == plan.time.lead());
}

std::vector<double> fromDates(const FeaturePlan& plan, FeatureKind kind, const Column& dates,
                              const Column* event) {
    constexpr double year = 365.25 * secondsPerDay;
    std::vector<double> values(dates.numbers.size());
    for (Row row = 0; row < values.size(); ++row) {
        if (kind == FeatureKind::DaysBefore) {
            values[row] = (event->numbers[row] - dates.numbers[row]) / secondsPerDay;
        } else if (kind == FeatureKind::YearsBefore) {
            values[row] = std::floor((event->numbers[row] - dates.numbers[row]) / year);
        } else {
            values[row] =
                partOfWeek(plan.localClock ? dates.localTime(row) : dates.numbers[row], kind);
        }
    }
    return values;
}

} // namespace

std::vector<std::string> FeaturePlan::columnsFor(std::span<const FeatureSpec> specs) const {
    std::vector<std::string> names;
    const auto add = [&](const std::vector<std::string>& more) {
        std::ranges::copy_if(more, std::back_inserter(names), [&](const std::string& name) {
            return std::ranges::find(names, name) == names.end();
        });
    };
    for (const FeatureSpec& spec : specs) {
        if (needsEventTime(*this, spec)) {
            add(time.all());
        }
        add(spec.kind == FeatureKind::History ? history.columns() : std::vector{spec.column});
    }
    return names;
}

std::vector<FeatureSpec> columnFeatureSpecs(const Table& table, const Roles& roles,
                                            const Column* time) {
    const bool eventHasDate =
        time != nullptr && time->kind == ColumnKind::DateTime && time->hasDate;
    std::vector<FeatureSpec> specs;
    for (std::size_t place = 0; place < table.columns.size(); ++place) {
        const Column& column = place == roles.time ? *time : table.columns[place];
        const auto add = [&](const char* suffix, FeatureKind kind) {
            specs.push_back({column.name + suffix, column.name, kind});
        };
        if (!roles.columns[place].feature) {
            continue;
        }
        if (column.kind != ColumnKind::DateTime) {
            add("", column.isCoded() ? FeatureKind::Category : FeatureKind::Number);
        } else if (place == roles.time || !eventHasDate || !column.hasDate) {
            if (column.hasClock) {
                add(" (hour)", FeatureKind::Hour);
            }
            if (column.hasDate) {
                add(" (weekday)", FeatureKind::Weekday);
            }
        } else if (guessing::isBirthName(NameWords(column.name))) {
            add(" (years before)", FeatureKind::YearsBefore);
        } else {
            add(" (days before)", FeatureKind::DaysBefore);
        }
    }
    return specs;
}

std::vector<Feature> makeFeatures(const FeaturePlan& plan, std::span<const FeatureSpec> specs,
                                  const std::shared_ptr<const Table>& table,
                                  const std::shared_ptr<const Table>& history) {
    std::shared_ptr<const Column> event;
    std::vector<Feature> features;
    features.reserve(specs.size());
    for (const FeatureSpec& spec : specs) {
        const bool timed = isFromDates(spec.kind) && needsEventTime(plan, spec);
        event = timed && !event ? eventTime(table, plan.time) : event;
        const auto& source = spec.kind == FeatureKind::History ? history : table;
        const Column& column = timed && spec.column == plan.time.lead()
                                   ? *event
                                   : source->columns[source->require(spec.column)];
        requireKind(*table, column, spec.kind);
        Feature& feature = features.emplace_back(Feature{.spec = spec,
                                                         .numbers = column.numbers,
                                                         .codes = column.codes,
                                                         .levels = column.levels,
                                                         .missing = column.missing,
                                                         .owner = source});
        if (plan.negates(spec)) {
            const auto sizes =
                std::make_shared<const std::vector<double>>(paidAmounts(column, {.unit = -1}));
            feature.numbers = *sizes;
            feature.owner = sizes;
        } else if (isFromDates(spec.kind)) {
            const auto values = std::make_shared<const std::vector<double>>(
                fromDates(plan, spec.kind, column, event.get()));
            feature.numbers = *values;
            feature.missing = static_cast<std::size_t>(
                std::ranges::count_if(*values, [](double value) { return std::isnan(value); }));
            feature.owner = values;
        }
    }
    return features;
}

} // namespace fraudlens
