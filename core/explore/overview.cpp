#include "core/explore/overview.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/features/feature_separation.h"
#include "core/features/feature_terms.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

double sumOf(const NumberSummary& summary) {
    return summary.count > 0 ? summary.mean * static_cast<double>(summary.count) : 0;
}

Feature featureOf(const Dataset& data, const NamedTerm& term, const std::stop_token& stop) {
    const auto column = std::make_shared<const Column>(valuesOf(scopeOf(data), term.term, stop));
    return {.spec = {.name = term.name, .kind = term.kind},
            .numbers = column->numbers,
            .codes = column->codes,
            .levels = column->levels,
            .owner = column};
}

} // namespace

ClassSummaries summarizeByClass(const NumberArray& values, const RowClasses& classes,
                                const RowSet& rows) {
    ClassSummaries summaries;
    const std::array parts{std::pair(&summaries.all, rows),
                           std::pair(&summaries.negatives, rows & classes.negatives()),
                           std::pair(&summaries.positives, rows & classes.positives)};
    parallelFor(parts.size(), [&](std::size_t part) {
        *parts[part].first = summarizeNumbers(values, parts[part].second);
    });
    return summaries;
}

std::vector<std::size_t> Overview::bySeparation() const {
    std::vector<std::size_t> order(columnCount());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t facet) { return facets[facet].separation; });
    return order;
}

RowFigures figuresOf(const Dataset& data, const Overview& overview, const RowSet& rows,
                     const RowFigures* earlier, const std::stop_token& stop) {
    std::vector<const RowBins*> columns(overview.facets.size());
    std::ranges::transform(overview.facets, columns.begin(),
                           [](const Facet& facet) { return &facet.bins; });
    std::vector<const Tally*> known;
    for (const RowFigures* other : {&overview.whole, earlier}) {
        if (other != nullptr && !other->tally.counts.empty()) {
            known.push_back(&other->tally);
        }
    }
    RowFigures figures{.tally = countBins(columns, overview.classes, rows, known, stop),
                       .totals = {.rows = rows.count(),
                                  .labelled = (rows & overview.classes.labelled).count(),
                                  .positives = (rows & overview.classes.positives).count()}};
    if (!data.amounts.empty()) {
        figures.amounts =
            summarizeByClass(NumberArray::borrowing(data.amounts), overview.classes, rows);
        figures.totals.amount = sumOf(figures.amounts->all);
        figures.totals.positiveAmount = sumOf(figures.amounts->positives);
    }
    return figures;
}

Overview summarize(const Dataset& data, std::stop_token stop) {
    constexpr std::size_t sampledPerClass = 10'000;
    const std::vector<NamedTerm> further = termsBesideFeatures(data);
    Overview overview{.classes = RowClasses(data),
                      .facets = std::vector<Facet>(data.features.size() + further.size())};
    std::vector<std::uint8_t> labels(data.table->rowCount, noLabel);
    for (const Row row : data.rows) {
        labels[row] = data.labels[row];
    }
    const ClassRows sample = sampleClasses(labels, sampledPerClass);
    parallelFor(overview.facets.size(), [&](std::size_t index) {
        throwIfStopped(stop);
        Facet& facet = overview.facets[index];
        if (index < data.features.size()) {
            facet = facetOf(data, data.features[index], termOf(data, data.features[index]));
        } else {
            const NamedTerm& term = further[index - data.features.size()];
            facet = facetOf(data, featureOf(data, term, stop), term.term);
        }
        facet.separation = separationOf(facet.source, sample);
    });
    if (!data.times.empty()) {
        if (Facet times = timelineFacet(data, overview.timeStep); !times.histogram.edges.empty()) {
            overview.timeline = overview.facets.size();
            overview.facets.push_back(std::move(times));
        }
    }
    overview.whole = figuresOf(data, overview, RowSet::all(labels.size()), nullptr, stop);
    for (std::size_t index = 0; index < overview.facets.size(); ++index) {
        Facet& facet = overview.facets[index];
        facet.histogram = facet.histogramOf(overview.whole.tally.counts[index]);
        facet.bars = recounted(std::move(facet.bars), overview.whole.tally.counts[index]);
    }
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
