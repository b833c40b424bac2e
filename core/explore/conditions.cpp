#include "core/explore/conditions.h"

#include "core/base/format.h"
#include "core/features/feature_terms.h"
#include "core/table/distinct.h"
#include "core/table/expression.h"
#include "core/table/row_filter.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

std::string noneOfCondition(const std::string& term, std::span<const std::string> values,
                            bool orMissing) {
    const std::string filled = values.empty() ? term + " is not null"
                               : values.size() == 1
                                   ? term + " != " + values.front()
                                   : fmt::format("{} not in ({})", term, fmt::join(values, ", "));
    return orMissing ? fmt::format("{} or {} is null", filled, term) : filled;
}

std::string timeInCondition(double seconds) {
    return std::fmod(seconds, secondsPerDay) == 0 ? formatDate(seconds) : dateTimeText(seconds);
}

std::string timelineCondition(const Dataset& data, const Facet& facet, Interval times) {
    const std::vector<double>& edges = facet.histogram.edges;
    const auto binAt = [&](double time) {
        return facet.histogram.binOf(std::clamp(time, edges.front(), edges.back())).value();
    };
    // The bins' edges are whole units, but for the rounding in laying them out.
    const double tolerance = (edges[1] - edges[0]) / 1e4;
    const double from =
        roundedWithin(edges[binAt(times.low)], data.timesAreDates ? 0.5 : tolerance);
    const std::size_t last = binAt(times.high);
    const double to = roundedWithin(edges[last + 1], data.timesAreDates ? 0.5 : tolerance);
    if (!data.timesAreDates) {
        return bandCondition(facet.term, from, last + 2 == edges.size() ? INFINITY : to);
    }
    if (std::fmod(from, secondsPerDay) != 0 || std::fmod(to, secondsPerDay) != 0) {
        return fmt::format("({0} >= {1} and {0} < {2})", facet.term, timeInCondition(from),
                           timeInCondition(to));
    }
    return to - from == secondsPerDay ? fmt::format("{} = {}", facet.term, formatDate(from))
                                      : fmt::format("{} between {} and {}", facet.term,
                                                    formatDate(from), formatDate(to - 1));
}

bool startsWithComparison(std::string_view text, std::string_view term) {
    text = trimmed(text.substr(std::min(text.find_first_not_of("( "), text.size())));
    if (lowerCase(text.substr(0, term.size())) != lowerCase(term)) {
        return false;
    }
    const std::string_view rest = trimmed(text.substr(term.size()));
    return rest.find_first_of("<>=!") == 0 ||
           isOneOf(rest.substr(0, rest.find_first_of(" (")), "in not is between like");
}

} // namespace

double roundedWithin(double value, double tolerance) {
    if (std::abs(value) <= tolerance) {
        return 0;
    }
    for (int decimals = 0; decimals < 16; ++decimals) {
        const double rounded = parseExact(fmt::format("{:.{}e}", value, decimals)).value_or(value);
        if (std::abs(rounded - value) <= tolerance) {
            return rounded;
        }
    }
    return value;
}

std::string oneOfCondition(const std::string& term, std::span<const std::string> values,
                           bool orMissing) {
    if (values.empty()) {
        return term + " is null";
    }
    const std::string filled = values.size() == 1
                                   ? term + " = " + values.front()
                                   : fmt::format("{} in ({})", term, fmt::join(values, ", "));
    return orMissing ? fmt::format("{} or {} is null", filled, term) : filled;
}

std::string cellsCondition(const std::string& term, const Column& column,
                           std::span<const Row> rows) {
    std::vector<std::uint32_t> codes;
    std::vector<std::string> values;
    bool orMissing = false;
    for (const Row row : rows) {
        if (column.isMissing(row)) {
            orMissing = true;
        } else if (column.isCoded()) {
            codes.push_back(column.codes[row]);
        } else {
            values.push_back(column.kind == ColumnKind::Number ? numberText(column.numbers[row])
                                                               : column.text(row));
        }
    }
    return oneOfCondition(term, column.isCoded() ? levelsInCondition(column.levels, codes) : values,
                          orMissing);
}

std::string bandCondition(const std::string& term, double from, double to) {
    if (std::isinf(from)) {
        return std::isinf(to) ? term + " is not null" : term + " < " + numberText(to);
    }
    return std::isinf(to)
               ? term + " >= " + numberText(from)
               : fmt::format("({0} >= {1} and {0} < {2})", term, numberText(from), numberText(to));
}

std::string binsCondition(const Facet& facet, std::span<const Bin> bins) {
    const auto chosen = [&](std::size_t bin) { return std::ranges::count(bins, bin) > 0; };
    if (bins.empty() || std::ranges::all_of(facet.bars, [&](const CategoryBar& bar) {
            return chosen(bar.bins.front());
        })) {
        return {};
    }
    // The rest has no names, so with it the values that are not chosen are named.
    const bool withRest = chosen(outsideBin);
    std::vector<std::string> named;
    std::vector<std::size_t> places;
    for (std::size_t bin = 0; bin < facet.binValues.size(); ++bin) {
        if (chosen(bin) != withRest) {
            named.push_back(facet.binValues[bin]);
            places.push_back(bin);
        }
    }
    if (facet.shape == Facet::Shape::Clock && named.size() > 2 && !chosen(missingBin) &&
        places.back() - places.front() + 1 == places.size()) {
        return fmt::format("{} between {} and {}", facet.term, named.front(), named.back());
    }
    return withRest ? noneOfCondition(facet.term, named, chosen(missingBin))
                    : oneOfCondition(facet.term, named, chosen(missingBin));
}

std::string rangeCondition(const Dataset& data, const Facet& facet, const Scale& scale,
                           Interval positions, double tolerance) {
    const Histogram& histogram = facet.histogram;
    if (histogram.edges.empty()) {
        return {};
    }
    if (facet.shape == Facet::Shape::Timeline) {
        return timelineCondition(data, facet, positions);
    }
    const auto valueAt = [&](double position) {
        const double value = scale.value(position);
        return roundedWithin(value, std::abs(scale.value(position + tolerance) - value));
    };
    double from = valueAt(positions.low);
    double to = valueAt(positions.high);
    if (histogram.whole && std::ceil(from) <= std::floor(to)) {
        from = std::ceil(from) + 0.0;
        to = std::floor(to);
    }
    const bool openBelow = from <= histogram.edges.front();
    const bool openAbove = to >= histogram.edges.back();
    if (from == to) {
        return facet.term + " = " + numberText(from);
    }
    if (openBelow) {
        return openAbove ? facet.term + " is not null" : facet.term + " <= " + numberText(to);
    }
    return openAbove
               ? facet.term + " >= " + numberText(from)
               : fmt::format("{} between {} and {}", facet.term, numberText(from), numberText(to));
}

std::string classCondition(const Dataset& data, const RowClasses& classes, std::uint8_t label) {
    const Column& column = data.table->columns[data.table->require(data.labelColumn)];
    const auto isOfClass = [&](Row row) {
        return label == (classes.labelled.contains(row) ? data.labels[row] : noLabel);
    };
    std::vector<Row> examples;
    for (const DistinctValue& value : distinctValues(column, missingCode)) {
        if (isOfClass(value.firstRow)) {
            examples.push_back(value.firstRow);
        }
    }
    for (Row row = 0; column.missing > 0 && row < data.table->rowCount; ++row) {
        if (column.isMissing(row) && isOfClass(row)) {
            examples.push_back(row);
            break;
        }
    }
    return cellsCondition(nameInCondition(column.name), column, examples);
}

bool isAbout(const Dataset& data, std::string_view condition, std::string_view term) {
    if (!startsWithComparison(condition, term)) {
        return false;
    }
    try {
        const FilterScope scope = scopeOf(data);
        return columnsOf(parseCondition(scope, condition)) == columnsOf(parseValue(scope, term));
    } catch (const InputError&) {
        return false;
    }
}

} // namespace fraudlens
