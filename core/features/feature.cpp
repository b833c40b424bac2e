#include "core/features/feature.h"

#include "core/base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace fraudlens {
namespace {

std::vector<double> partsOfDates(std::span<const double> times, FeatureKind kind) {
    constexpr std::int64_t day = 86400;
    constexpr std::int64_t week = 7 * day;
    constexpr std::int64_t sinceMonday = 3 * day; // 1970 began on a Thursday.
    std::vector<double> parts(times.size());
    std::ranges::transform(times, parts.begin(), [&](double time) {
        if (std::isnan(time)) {
            return time;
        }
        const auto seconds = static_cast<std::int64_t>(time < 0 ? std::floor(time) : time);
        const std::int64_t hourOfWeek = ((seconds + sinceMonday) % week + week) % week / 3600;
        const std::int64_t part = kind == FeatureKind::Hour ? hourOfWeek % 24 : hourOfWeek / 24;
        return static_cast<double>(part);
    });
    return parts;
}

void requireKind(const Table& table, const Column& column, FeatureKind kind) {
    const ColumnKind needed = kind == FeatureKind::Number     ? ColumnKind::Number
                              : kind == FeatureKind::Category ? ColumnKind::Category
                                                              : ColumnKind::DateTime;
    if (needed == ColumnKind::Category ? !column.isCoded() : column.kind != needed) {
        throw InputError(fmt::format("{}: {} is of the kind {}, where {} is needed.", table.name,
                                     column.name, nameOf(column.kind), nameOf(needed)));
    }
}

} // namespace

std::string Feature::text(Row row) const {
    static constexpr std::array weekdays = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                            "Friday", "Saturday", "Sunday"};
    if (isCategory()) {
        return codes[row] == missingCode ? std::string() : levels[codes[row]];
    }
    if (spec.kind == FeatureKind::Weekday && !std::isnan(numbers[row])) {
        return weekdays.at(static_cast<std::size_t>(numbers[row]));
    }
    return numberText(numbers[row]);
}

std::vector<Feature> makeFeatures(const std::shared_ptr<const Table>& table,
                                  std::span<const FeatureSpec> specs) {
    std::vector<Feature> features;
    features.reserve(specs.size());
    for (const FeatureSpec& spec : specs) {
        const Column& column = table->columns[table->require(spec.column)];
        requireKind(*table, column, spec.kind);
        Feature& feature = features.emplace_back(Feature{.spec = spec,
                                                         .numbers = column.numbers,
                                                         .codes = column.codes,
                                                         .levels = column.levels,
                                                         .missing = column.missing,
                                                         .owner = table});
        if (column.kind == ColumnKind::DateTime) {
            const auto parts = std::make_shared<const std::vector<double>>(
                partsOfDates(column.numbers, spec.kind));
            feature.numbers = *parts;
            feature.owner = parts;
        }
    }
    return features;
}

} // namespace fraudlens
