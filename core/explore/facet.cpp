#include "core/explore/facet.h"

#include "core/base/format.h"
#include "core/features/feature_terms.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

struct LevelTally {
    std::uint32_t level = 0;
    std::uint32_t rows = 0;
    Row example = 0;
};

void binByValue(Facet& facet, const Dataset& data, std::size_t most) {
    constexpr std::size_t hours = 24;
    const Feature& feature = facet.source;
    const std::size_t levels = feature.isCategory() ? feature.levels.size() : hours;
    // Missing cells come last.
    const auto levelOf = [&](Row row) -> std::size_t {
        if (feature.isCategory()) {
            return std::min<std::size_t>(feature.codes[row], levels);
        }
        const double value = feature.numbers[row];
        return value >= 0 && value < hours ? static_cast<std::size_t>(value) : levels;
    };
    std::vector<LevelTally> tallies(levels + 1);
    for (const Row row : data.rows) {
        const auto level = static_cast<std::uint32_t>(levelOf(row));
        tallies[level] = {level, tallies[level].rows + 1, row};
    }
    const bool anyMissing = tallies.back().rows > 0;
    tallies.pop_back();
    std::erase_if(tallies, [](const LevelTally& tally) { return tally.rows == 0; });

    // A bar for the rest is no shorter a list when it holds one value.
    const std::size_t shown =
        feature.isCategory() && tallies.size() > most + 1 ? most : tallies.size();
    if (feature.isCategory()) {
        std::ranges::partial_sort(
            tallies, tallies.begin() + static_cast<std::ptrdiff_t>(shown), std::greater(),
            [](const LevelTally& tally) { return std::pair(tally.rows, ~tally.example); });
    }
    RowBins binOfLevel(levels + 1, outsideBin);
    binOfLevel.back() = missingBin;
    std::vector<std::uint32_t> named;
    named.reserve(shown);
    for (const LevelTally& tally : std::span(tallies).first(shown)) {
        binOfLevel[tally.level] = static_cast<Bin>(facet.bars.size());
        facet.bars.push_back(
            {.label = feature.text(tally.example), .bins = {binOfLevel[tally.level]}});
        named.push_back(tally.level);
    }
    if (feature.isCategory()) {
        facet.binValues = levelsInCondition(feature.levels, named);
    } else {
        std::ranges::transform(named, std::back_inserter(facet.binValues),
                               [](std::uint32_t level) { return std::to_string(level); });
    }
    if (const std::size_t others = tallies.size() - shown; others > 0) {
        facet.bars.push_back({.label = formatCount(others) + " others",
                              .kind = CategoryBar::Kind::Rest,
                              .values = others,
                              .bins = {outsideBin}});
    }
    if (anyMissing) {
        facet.bars.push_back(
            {.label = "missing", .kind = CategoryBar::Kind::Missing, .bins = {missingBin}});
    }
    facet.bins.resize(data.table->rowCount);
    for (Row row = 0; row < facet.bins.size(); ++row) {
        facet.bins[row] = binOfLevel[levelOf(row)];
    }
}

std::optional<NamedTerm> hourOfDayTerm(const Dataset& data) {
    if (data.times.empty() || data.timesAreDates || !data.dayLength || !data.timesHaveClock) {
        return std::nullopt;
    }
    const double seconds = secondsPerDay / *data.dayLength;
    const std::string time = timeTermOf(data);
    return NamedTerm{data.table->columns[data.roles.time.value()].name + " (hour)",
                     seconds == 1 ? fmt::format("hour({})", time)
                                  : fmt::format("hour({} * {})", time, numberText(seconds)),
                     FeatureKind::Hour};
}

/// Bins of whole hours, days or weeks, so that each is a stretch that a reader can name.
Histogram layOutTimeline(const Dataset& data, std::string& stepName) {
    constexpr double mostBins = 100;
    constexpr auto steps =
        std::to_array<std::pair<double, std::string_view>>({{1.0 / 1440, "minute"},
                                                            {1.0 / 144, "10 minutes"},
                                                            {1.0 / 24, "hour"},
                                                            {0.25, "6 hours"},
                                                            {1, "day"},
                                                            {7, "week"},
                                                            {28, "4 weeks"},
                                                            {364, "52 weeks"}});
    HistogramOptions whole{.scale = ScaleChoice::Linear};
    if (data.timeline && !data.timeline->strays().empty()) {
        whole.from = data.timeline->wholeDays().start;
        whole.to = data.timeline->lastTime();
    }
    Histogram timeline = layOutHistogram(NumberArray::borrowing(data.times), data.rows, whole);
    if (timeline.edges.empty()) {
        return timeline;
    }
    const double finest = !data.dayLength        ? 0
                          : !data.timesHaveClock ? *data.dayLength
                          : data.timesAreDates   ? 0
                                                 : 1;
    for (const auto& [days, name] : steps) {
        const double step = days * data.dayLength.value_or(0);
        if (step == 0 || step < finest) {
            continue;
        }
        const double monday = data.timesAreDates && days >= 7 ? 4 * secondsPerDay : 0;
        const double first = std::floor((timeline.edges.front() - monday) / step);
        const double bins = std::floor((timeline.edges.back() - monday) / step) - first + 1;
        if (bins <= mostBins) {
            stepName = name;
            return layOutHistogram(NumberArray::borrowing(data.times), data.rows,
                                   {static_cast<std::size_t>(bins), ScaleChoice::Linear,
                                    monday + first * step, monday + (first + bins) * step});
        }
    }
    return timeline;
}

} // namespace

std::optional<Interval> Facet::zoomedRange(const Scale& scale, Interval positions) const {
    if (histogram.edges.empty()) {
        return std::nullopt;
    }
    const double from = std::max(scale.value(positions.low), histogram.edges.front());
    const double to = std::min(scale.value(positions.high), histogram.edges.back());
    return to - from > 1e-10 * std::abs(to) ? std::optional(Interval{from, to}) : std::nullopt;
}

Histogram Facet::histogramOf(const BinCounts& counts) const {
    Histogram counted = histogram;
    for (std::size_t bin = 0; bin < counted.positives.size(); ++bin) {
        counted.positives[bin] = counts.positives[bin];
        counted.negatives[bin] = counts.rows[bin] - counts.positives[bin];
    }
    counted.missing = counts.rows[missingBin];
    counted.missingPositives = counts.positives[missingBin];
    return counted;
}

Facet facetOf(const Dataset& data, Feature feature, std::string term, std::size_t mostValues) {
    Facet facet{
        .name = feature.spec.shownName(), .term = std::move(term), .source = std::move(feature)};
    if (isQuantity(facet.source.spec.kind)) {
        facet.histogram = layOutHistogram(facet.source.numbers, data.rows);
        facet.bins = binValues(facet.source.numbers, facet.histogram.edges);
    } else {
        facet.shape = facet.source.isCategory() ? Facet::Shape::Values : Facet::Shape::Clock;
        binByValue(facet, data, mostValues);
    }
    return facet;
}

Facet timelineFacet(const Dataset& data, std::string& step) {
    Facet facet{.name = "Time",
                .term = timeTermOf(data),
                .shape = Facet::Shape::Timeline,
                .source = {.numbers = NumberArray::borrowing(data.times)},
                .histogram = layOutTimeline(data, step)};
    facet.bins = binValues(NumberArray::borrowing(data.times), facet.histogram.edges);
    return facet;
}

std::vector<NamedTerm> termsBesideFeatures(const Dataset& data) {
    std::vector<NamedTerm> terms;
    for (const ComputedColumn& column : data.plan.computed) {
        const FeatureSpec spec = column.spec();
        if (std::ranges::count(data.features, spec.name,
                               [](const Feature& one) { return one.spec.name; }) == 0) {
            terms.push_back({spec.name, nameInCondition(spec.name), spec.kind});
        }
    }
    if (std::optional<NamedTerm> hour = hourOfDayTerm(data)) {
        terms.push_back(std::move(*hour));
    }
    return terms;
}

} // namespace fraudlens
