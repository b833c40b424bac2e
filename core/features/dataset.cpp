#include "core/features/dataset.h"

#include "core/base/format.h"
#include "core/features/owners.h"
#include "core/table/distinct.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

std::vector<FeatureSpec> featureSpecs(const Table& table, const Roles& roles) {
    std::vector<FeatureSpec> specs;
    for (std::size_t place = 0; place < table.columns.size(); ++place) {
        const Column& column = table.columns[place];
        if (!roles.columns[place].feature) {
            continue;
        }
        if (column.kind != ColumnKind::DateTime) {
            specs.push_back({column.name, column.name,
                             column.isCoded() ? FeatureKind::Category : FeatureKind::Number});
            continue;
        }
        if (column.hasClock) {
            specs.push_back({column.name + " (hour)", column.name, FeatureKind::Hour});
        }
        if (column.hasDate) {
            specs.push_back({column.name + " (weekday)", column.name, FeatureKind::Weekday});
        }
    }
    return specs;
}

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

} // namespace

Dataset makeDataset(std::shared_ptr<const Table> table, const Roles& roles, std::stop_token stop) {
    Dataset data;
    data.table = std::move(table);
    data.roles = roles;
    const std::vector<Column>& columns = data.table->columns;
    data.features = makeFeatures(data.table, featureSpecs(*data.table, roles));
    data.wording = wordingFor(*data.table, roles);
    if (roles.positive) {
        data.labelColumn = columns[*roles.label].name;
        data.positiveValue = *roles.positive;
        data.labels = labelsOf(columns[*roles.label], *roles.positive, stop);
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
        data.amounts = columns[*roles.amount].numbers;
    }
    if (roles.time) {
        const Column& time = columns[*roles.time];
        data.times = time.numbers;
        data.timesAreDates = time.kind == ColumnKind::DateTime && time.hasDate;
        if (roles.timeUnit) {
            data.dayLength = dayIn(*roles.timeUnit);
        }
    }
    placeOnDays(data);
    if (data.timeline && data.hasLabel() && !roles.choices.allLabelsIn) {
        data.unripe = findUnripeDays(*data.timeline, data.times);
    }
    data.copies = findCopies(*data.table, roles, data, stop);
    numberOwners(data, stop);
    if (roles.foldColumn) {
        data.givenFolds = foldsOf(data, columns[*roles.foldColumn], stop);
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
    return formatTime(data, span.start) + " to " + formatTime(data, last);
}

} // namespace fraudlens
