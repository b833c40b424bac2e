#include "core/explore/overview.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/table/separation.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fraudlens {
namespace {

struct LevelTally {
    std::array<std::uint32_t, 2> counts{};
    Row example = 0;

    [[nodiscard]] std::size_t total() const { return std::size_t{counts[0]} + counts[1]; }
};

/// One entry for each value of a category, an hour or a weekday, and a last for missing cells.
std::vector<LevelTally> tallyLevels(const Feature& feature, const Dataset& data) {
    constexpr std::size_t hours = 24;
    const std::size_t levels = feature.isCategory() ? feature.levels.size() : hours;
    std::vector<LevelTally> tallies(levels + 1);
    for (const Row row : data.rows) {
        std::size_t level = levels;
        if (feature.isCategory()) {
            level = std::min<std::size_t>(feature.codes[row], levels);
        } else if (!std::isnan(feature.numbers[row])) {
            level = static_cast<std::size_t>(feature.numbers[row]);
        }
        ++tallies[level].counts[data.labels[row]];
        tallies[level].example = row;
    }
    return tallies;
}

/// Bins of whole hours, days or weeks, so that each is a stretch that a reader can name.
void addTimeline(const Dataset& data, Overview& overview) {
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
    Histogram timeline = makeHistogram(data.times, data, whole);
    if (timeline.edges.empty()) {
        return;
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
            overview.timeStep = name;
            timeline = makeHistogram(data.times, data,
                                     {static_cast<std::size_t>(bins), ScaleChoice::Linear,
                                      monday + first * step, monday + (first + bins) * step});
            break;
        }
    }
    overview.overTime = std::move(timeline);
}

} // namespace

std::vector<CategoryBar> makeBars(const Feature& feature, const Dataset& data, std::size_t most) {
    if (isQuantity(feature.spec.kind)) {
        return {};
    }
    std::vector<LevelTally> tallies = tallyLevels(feature, data);
    const LevelTally blank = tallies.back();
    tallies.pop_back();
    std::erase_if(tallies, [](const LevelTally& tally) { return tally.total() == 0; });
    // A bar for the rest is no shorter a list when it holds one value.
    const std::size_t shown =
        feature.isCategory() && tallies.size() > most + 1 ? most : tallies.size();
    if (feature.isCategory()) {
        std::ranges::partial_sort(
            tallies, tallies.begin() + static_cast<std::ptrdiff_t>(shown), std::greater(),
            [](const LevelTally& tally) { return std::pair(tally.total(), ~tally.example); });
    }
    std::vector<CategoryBar> bars;
    for (const LevelTally& tally : std::span(tallies).first(shown)) {
        bars.push_back({feature.text(tally.example), CategoryBar::Kind::Value, tally.counts[0],
                        tally.counts[1]});
    }
    CategoryBar rest{.label = formatCount(tallies.size() - shown) + " others",
                     .kind = CategoryBar::Kind::Rest,
                     .values = tallies.size() - shown};
    for (const LevelTally& tally : std::span(tallies).subspan(shown)) {
        rest.negatives += tally.counts[0];
        rest.positives += tally.counts[1];
    }
    bars.push_back(std::move(rest));
    bars.push_back({"missing", CategoryBar::Kind::Missing, blank.counts[0], blank.counts[1]});
    std::erase_if(bars, [](const CategoryBar& bar) { return bar.count() == 0; });
    return bars;
}

std::vector<CategoryBar> leadingBars(std::vector<CategoryBar> bars, std::size_t most) {
    if (bars.size() <= most) {
        return bars;
    }
    const auto sumOf = [](std::span<const CategoryBar> some) {
        CategoryBar sum{.kind = CategoryBar::Kind::Rest, .values = 0};
        for (const CategoryBar& bar : some) {
            sum.negatives += bar.negatives;
            sum.positives += bar.positives;
            sum.values += bar.values;
        }
        sum.label = formatCount(sum.values) + " others";
        return sum;
    };
    const double rowsOfPositive = 1 / std::max(sumOf(bars).positiveRate(), 1e-9);
    std::ranges::stable_sort(bars, std::greater(), [&](const CategoryBar& bar) {
        return bar.kind == CategoryBar::Kind::Rest
                   ? 0
                   : bar.count() + (bar.isThin() ? 0 : bar.positives * rowsOfPositive);
    });
    bars[most - 1] = sumOf(std::span(bars).subspan(most - 1));
    bars.resize(most);
    return bars;
}

Overview summarize(const Dataset& data, std::stop_token stop) {
    constexpr std::size_t sampledPerClass = 10'000;
    Overview overview{.rows = data.table->rowCount,
                      .positives = data.positives,
                      .negatives = data.rows.size() - data.positives,
                      .unlabelled = data.table->rowCount - data.rows.size(),
                      .facets = std::vector<Facet>(data.features.size())};
    std::vector<std::uint8_t> labels(overview.rows, noLabel);
    for (const Row row : data.rows) {
        labels[row] = data.labels[row];
    }
    const ClassRows sample = sampleClasses(labels, sampledPerClass);

    std::vector<std::function<void()>> jobs;
    if (!data.amounts.empty()) {
        Overview::Amounts& amounts = overview.amounts.emplace();
        for (const auto& part : {std::pair{&amounts.all, RowClass::All},
                                 {&amounts.negatives, RowClass::Negatives},
                                 {&amounts.positives, RowClass::Positives}}) {
            jobs.emplace_back(
                [&data, part] { *part.first = summarizeNumbers(data.amounts, data, part.second); });
        }
    }
    if (!data.times.empty()) {
        jobs.emplace_back([&] { addTimeline(data, overview); });
    }
    for (std::size_t index = 0; index < data.features.size(); ++index) {
        jobs.emplace_back([&, index] {
            const Feature& feature = data.features[index];
            Facet& summary = overview.facets[index];
            summary.bars = makeBars(feature, data);
            if (feature.isCategory()) {
                summary.separation = separationOf(feature.codes, sample);
            } else {
                summary.histogram = makeHistogram(feature.numbers, data);
                summary.separation = separationOf(feature.numbers, sample);
            }
        });
    }
    parallelFor(jobs.size(), [&](std::size_t index) {
        throwIfStopped(stop);
        jobs[index]();
    });
    return overview;
}

std::vector<std::string> sampleValues(const Column& column, std::size_t most) {
    // The dialog asks on the window's thread, so a column of few values is not read to its end.
    constexpr std::size_t rowsTried = 5000;
    const std::size_t rows = std::max(column.numbers.size(), column.codes.size());
    if (column.isCoded()) {
        const auto first = std::span(column.levels).first(std::min(most, column.levels.size()));
        return {first.begin(), first.end()};
    }
    std::vector<double> seen;
    std::vector<std::string> samples;
    for (std::size_t row = 0; row < rows && samples.size() < most;
         row += row < rowsTried ? 1 : rows / rowsTried) {
        const double value = column.numbers[row];
        if (!std::isnan(value) && std::ranges::count(seen, value) == 0) {
            seen.push_back(value);
            samples.push_back(column.text(static_cast<Row>(row)));
        }
    }
    return samples;
}

} // namespace fraudlens
