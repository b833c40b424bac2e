#include "core/explore/best_pairs.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/table/separation.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

constexpr std::size_t bandsOfPair = 10; ///< The last is for missing values.
using SampleCells = std::array<RowBins, 2>;

SampleCells cellsOfSample(const Facet& facet, const ClassRows& sample) {
    std::array<Bin, 256> cellOfBin{};
    cellOfBin.fill(bandsOfPair - 1);
    Bin cell = 0;
    for (const RateBand& band : rateBands(facet.histogram, bandsOfPair - 1)) {
        std::fill(&cellOfBin[band.firstBin], &cellOfBin[band.endBin], cell++);
    }
    for (const CategoryBar& bar : leadingBars(facet.bars, bandsOfPair)) {
        for (const Bin bin : bar.bins) {
            cellOfBin[bin] = cell;
        }
        ++cell;
    }
    SampleCells cells;
    for (std::size_t side = 0; side < 2; ++side) {
        cells[side].resize(sample[side].size());
        std::ranges::transform(sample[side], cells[side].begin(),
                               [&](Row row) { return cellOfBin[facet.bins[row]]; });
    }
    return cells;
}

/// The log-likelihood of each sampled row under its cell's rate without that row, so that many
/// cells win nothing by chance. `weights` say how many rows of its class each stands for.
double fitOfPair(const SampleCells& x, const SampleCells& y, std::array<double, 2> weights) {
    std::array<std::array<double, 2>, bandsOfPair * bandsOfPair> cells{};
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t row = 0; row < x[side].size(); ++row) {
            cells[x[side][row] * bandsOfPair + y[side][row]][side] += weights[side];
        }
    }
    // Each cell starts with two sampled rows' worth at the classes' own shares.
    const std::array<double, 2> all{weights[0] * x[0].size(), weights[1] * x[1].size()};
    const double prior = 2 * weights[0];
    double fit = 0;
    for (const auto& cell : cells) {
        for (std::size_t side = 0; side < 2; ++side) {
            if (cell[side] > 0) {
                const double own =
                    cell[side] - weights[side] + prior * all[side] / (all[0] + all[1]);
                fit += cell[side] * std::log(own / (cell[0] + cell[1] - weights[side] + prior));
            }
        }
    }
    return fit;
}

} // namespace

std::vector<FacetPair> bestPairs(const Overview& overview, const Dataset& data,
                                 const std::stop_token& stop) {
    constexpr std::size_t mostColumns = 32;
    constexpr std::size_t sampledPerClass = 30'000;
    constexpr int mostTurns = 3;
    std::vector<std::size_t> columns = overview.bySeparation();
    columns.resize(std::min(columns.size(), mostColumns));
    std::vector<std::pair<double, FacetPair>> ranked;
    for (std::size_t y = 1; y < columns.size(); ++y) {
        for (std::size_t x = 0; x < y; ++x) {
            ranked.emplace_back(0, FacetPair{x, y});
        }
    }
    if (const RowTotals& totals = overview.whole.totals;
        totals.positives > 0 && totals.negatives() > 0) {
        const ClassRows sample = sampleClasses(data.labelsOrNone(), sampledPerClass);
        const std::array weights{static_cast<double>(totals.negatives()) / sample[0].size(),
                                 static_cast<double>(totals.positives) / sample[1].size()};
        std::vector<SampleCells> cells(columns.size());
        parallelFor(cells.size(), [&](std::size_t place) {
            cells[place] = cellsOfSample(overview.facets[columns[place]], sample);
        });
        parallelFor(ranked.size(), [&](std::size_t place) {
            throwIfStopped(stop);
            auto& [fit, pair] = ranked[place];
            fit = fitOfPair(cells[pair.x], cells[pair.y], weights);
        });
    }
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, FacetPair>::first);
    std::vector<FacetPair> pairs;
    std::vector<int> turns(columns.size());
    for (const auto& [fit, pair] : ranked) {
        if (turns[pair.x] < mostTurns && turns[pair.y] < mostTurns) {
            ++turns[pair.x];
            ++turns[pair.y];
            pairs.push_back({columns[pair.x], columns[pair.y]});
        }
    }
    return pairs;
}

} // namespace fraudlens
