#include "core/explore/bars.h"

#include "core/base/format.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fraudlens {

Interval CategoryBar::rateRange() const {
    return count() == 0 ? Interval{0, 1}
                        : wilsonInterval(positiveRate(), static_cast<double>(count()));
}

std::vector<CategoryBar> recounted(std::vector<CategoryBar> bars, const BinCounts& counts) {
    for (CategoryBar& bar : bars) {
        bar.negatives = bar.positives = 0;
        for (const Bin bin : bar.bins) {
            bar.negatives += counts.rows[bin] - counts.positives[bin];
            bar.positives += counts.positives[bin];
        }
    }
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
            sum.bins.insert(sum.bins.end(), bar.bins.begin(), bar.bins.end());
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

std::vector<RateBand> rateBands(const Histogram& histogram, std::size_t most) {
    const double positives =
        std::reduce(histogram.positives.begin(), histogram.positives.end(), 0.0);
    const double rows =
        std::reduce(histogram.negatives.begin(), histogram.negatives.end(), positives);
    const double fullShare = (positives > 0 ? 2.0 : 1.0) / static_cast<double>(most);
    std::vector<RateBand> bands;
    std::size_t rowsLeft = std::llround(rows);
    bool full = true;
    for (std::size_t bin = 0; bin < histogram.negatives.size(); ++bin) {
        const std::size_t inBin = histogram.negatives[bin] + histogram.positives[bin];
        if (inBin == 0) {
            continue;
        }
        if (full) {
            bands.emplace_back().firstBin = bin;
        }
        RateBand& band = bands.back();
        band.negatives += histogram.negatives[bin];
        band.positives += histogram.positives[bin];
        band.endBin = bin + 1;
        rowsLeft -= inBin;
        full = !band.isThin() && !CategoryBar{.negatives = rowsLeft}.isThin() &&
               bands.size() < most &&
               band.count() / rows + band.positives / std::max(positives, 1.0) >= fullShare;
    }
    return bands;
}

} // namespace fraudlens
