#include "core/features/feature_plan.h"

#include "core/base/error.h"
#include "core/roles/picks.h"
#include "core/table/expression_values.h"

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

std::vector<std::string> columnsNamedBy(std::span<const FeatureSpec> specs) {
    std::vector<std::string> names(specs.size());
    std::ranges::transform(specs, names.begin(), &FeatureSpec::column);
    return names;
}

/// The computed columns of these features, beside copies of the history that they use.
std::shared_ptr<const Table> computeColumns(const FeaturePlan& plan,
                                            std::span<const FeatureSpec> specs,
                                            const std::shared_ptr<const Table>& table,
                                            const Table* history) {
    const auto own = std::make_shared<Table>();
    FilterScope scope{.table = *table, .derived = own.get(), .timeName = plan.madeTime};
    for (const ComputedColumn& computed : plan.narrowedTo(specs).computed) {
        for (const std::string& input : columnsOf(computed.expression)) {
            if (input == plan.madeTime && !scope.time) {
                scope.time = eventTime(table, plan.time);
            } else if (history != nullptr && history->find(input) && !own->find(input)) {
                own->columns.add(history->columns[history->require(input)]);
            }
        }
        Column column = valuesOf(scope, computed.expression);
        column.name = computed.name;
        own->columns.add(std::move(column));
    }
    return own;
}

} // namespace

const ComputedColumn* FeaturePlan::findComputed(std::string_view name) const {
    const auto found = std::ranges::find(computed, name, &ComputedColumn::name);
    return found == computed.end() ? nullptr : &*found;
}

std::vector<std::string> FeaturePlan::withInputs(std::vector<std::string> names) const {
    for (std::size_t place = 0; place < names.size(); ++place) {
        if (const ComputedColumn* column = findComputed(names[place])) {
            for (std::string& input : columnsOf(column->expression)) {
                if (std::ranges::count(names, input) == 0) {
                    names.push_back(std::move(input));
                }
            }
        }
    }
    return names;
}

FeaturePlan FeaturePlan::narrowedTo(std::span<const FeatureSpec> specs) const {
    const std::vector<std::string> needed = withInputs(columnsNamedBy(specs));
    FeaturePlan narrow = *this;
    narrow.history = history.narrowedTo(needed);
    std::erase_if(narrow.computed, [&](const ComputedColumn& column) {
        return std::ranges::count(needed, column.name) == 0;
    });
    return narrow;
}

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
        for (const std::string& name : withInputs({spec.column})) {
            if (spec.kind == FeatureKind::History ||
                std::ranges::count(history.features, name, &HistoryFeature::name) > 0) {
                add(time.all());
                add(history.columns());
            } else if (!madeTime.empty() && name == madeTime) {
                add(time.all());
            } else if (findComputed(name) == nullptr) {
                add({name});
            }
        }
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
                                  const std::shared_ptr<const Table>& derived) {
    const auto isComputed = [&](const FeatureSpec& spec) {
        return plan.findComputed(spec.column) != nullptr;
    };
    const bool lacksOne = std::ranges::any_of(specs, [&](const FeatureSpec& spec) {
        return isComputed(spec) && !(derived && derived->find(spec.column));
    });
    const auto computed = lacksOne ? computeColumns(plan, specs, table, derived.get()) : derived;
    std::shared_ptr<const Column> event;
    std::vector<Feature> features;
    features.reserve(specs.size());
    for (const FeatureSpec& spec : specs) {
        const bool timed = isFromDates(spec.kind) && needsEventTime(plan, spec);
        event = timed && !event ? eventTime(table, plan.time) : event;
        const auto& source = spec.kind == FeatureKind::History ? derived
                             : isComputed(spec)                ? computed
                                                               : table;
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
            feature.numbers = paidAmounts(column, {.unit = -1});
        } else if (isFromDates(spec.kind)) {
            feature.numbers = NumberArray::packed(fromDates(plan, spec.kind, column, event.get()));
            feature.missing = feature.numbers.countNan();
        }
    }
    return features;
}

} // namespace fraudlens
