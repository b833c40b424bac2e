#include "core/table/summary.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fraudlens {
namespace {

struct ValueRange {
    double from = std::numeric_limits<double>::infinity();
    double to = -std::numeric_limits<double>::infinity();
};

/// Binary searches without branches, which values in no order would mispredict. Running several
/// in step hides each one's wait for its loads.
template <std::size_t Count>
std::array<std::size_t, Count> searchBins(std::span<const double> edges,
                                          const std::array<double, Count>& values) {
    std::array<std::size_t, Count> bins{};
    for (std::size_t left = edges.size() - 1; left > 1; left -= left / 2) {
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < Count; ++lane) {
            const std::size_t middle = bins[lane] + left / 2;
            bins[lane] = edges[middle] <= values[lane] ? middle : bins[lane];
        }
    }
    return bins;
}

std::size_t searchBin(std::span<const double> edges, double value) {
    return searchBins(edges, std::array{value})[0];
}

/// Calls `found(index, bin)` for each value, with no bin for one that is missing or outside.
template <class ValueAt, class Found>
void searchAll(std::size_t begin, std::size_t end, std::span<const double> edges,
               const ValueAt& valueAt, const Found& found) {
    constexpr std::size_t lanes = 8;
    const double low = edges.front();
    const double high = edges.back();
    for (std::size_t first = begin; first < end; first += lanes) {
        const std::size_t used = std::min(lanes, end - first);
        std::array<double, lanes> batch{};
        for (std::size_t lane = 0; lane < used; ++lane) {
            batch[lane] = valueAt(first + lane);
        }
        const auto bins = searchBins(edges, batch);
        for (std::size_t lane = 0; lane < used; ++lane) {
            const bool inside = batch[lane] >= low && batch[lane] <= high;
            found(first + lane, inside ? std::optional(bins[lane]) : std::nullopt);
        }
    }
}

/// How many equally full bins would show as much detail: the exponential of the entropy.
double binsInUse(std::span<const double> sample, std::span<const double> edges) {
    std::vector<double> shares(edges.size() - 1);
    for (const double value : sample) {
        shares[searchBin(edges, value)] += 1.0 / static_cast<double>(sample.size());
    }
    double entropy = 0;
    for (const double share : shares) {
        entropy -= share > 0 ? share * std::log(share) : 0;
    }
    return std::exp(entropy);
}

Scale chooseScale(const NumberArray& values, ValueRange range, const HistogramOptions& options) {
    constexpr std::size_t sampled = 2000;
    if (options.scale == ScaleChoice::Linear) {
        return {};
    }
    std::vector<double> sample;
    std::vector<double> sizes;
    for (std::size_t row = 0; row < values.size(); row += values.size() / sampled + 1) {
        if (values[row] >= range.from && values[row] <= range.to) {
            sample.push_back(values[row]);
        }
        if (std::abs(values[row]) > 0) {
            sizes.push_back(std::abs(values[row]));
        }
    }
    // Around zero a small knee would split one bell into two humps.
    std::ranges::sort(sizes);
    const bool twoSided = range.from < 0 && range.to > 0;
    const double largest = std::max(std::abs(range.from), std::abs(range.to));
    const double usual =
        sizes.empty() ? largest / 100 : sizes[sizes.size() * (twoSided ? 3 : 1) / 4];
    const Scale log{std::max({usual, largest * 1e-100, std::numeric_limits<double>::min()})};
    if (options.scale == ScaleChoice::Log) {
        return log;
    }
    const double linearUse =
        binsInUse(sample, edgesBetween(range.from, range.to, {}, options.bins));
    const bool spike = linearUse < 0.12 * static_cast<double>(options.bins);
    return spike && binsInUse(sample, edgesBetween(range.from, range.to, log, options.bins)) >
                        1.5 * linearUse
               ? log
               : Scale{};
}

} // namespace

std::vector<double> edgesBetween(double low, double high, Scale scale, std::size_t bins) {
    const double from = scale.position(low);
    const double to = scale.position(high);
    std::vector<double> edges{low};
    for (std::size_t bin = 1; bin < bins; ++bin) {
        const double step = (to - from) / static_cast<double>(bins);
        const double position = std::isfinite(step)
                                    ? from + static_cast<double>(bin) * step
                                    : std::lerp(from, to, static_cast<double>(bin) / bins);
        edges.push_back(std::clamp(scale.value(position), edges.back(), high));
    }
    edges.push_back(high);
    return edges;
}

double Scale::position(double value) const {
    return isLog() ? std::asinh(value / knee) : value;
}

double Scale::value(double position) const {
    return isLog() ? knee * std::sinh(position) : position;
}

std::optional<std::size_t> Histogram::binOf(double value) const {
    if (edges.empty() || std::isnan(value) || value < edges.front() || value > edges.back()) {
        return std::nullopt;
    }
    return searchBin(edges, value);
}

Histogram layOutHistogram(const NumberArray& values, std::span<const Row> rows,
                          const HistogramOptions& options) {
    Histogram histogram;
    ValueRange range;
    for (const Row row : rows) {
        const double value = values[row];
        range.from = value < range.from ? value : range.from;
        range.to = value > range.to ? value : range.to;
    }
    if (range.from > range.to || options.bins == 0) {
        return histogram;
    }
    range = {options.from.value_or(range.from), options.to.value_or(range.to)};
    if (!(range.from < range.to)) {
        constexpr double largest = std::numeric_limits<double>::max();
        const double margin = std::max(0.5, std::abs(range.from) * 1e-9);
        range = {std::max(range.from - margin, -largest), std::min(range.from + margin, largest)};
    }
    histogram.whole =
        std::ranges::none_of(values, [](double value) { return value > std::floor(value); });
    histogram.scale = chooseScale(values, range, options);
    histogram.edges = edgesBetween(range.from, range.to, histogram.scale, options.bins);
    histogram.negatives.resize(options.bins);
    histogram.positives.resize(options.bins);
    return histogram;
}

Histogram countedAmong(Histogram histogram, const NumberArray& values, std::span<const Row> rows,
                       std::span<const std::uint8_t> labels) {
    std::ranges::fill(histogram.negatives, 0);
    std::ranges::fill(histogram.positives, 0);
    histogram.missing = histogram.missingPositives = 0;
    // Without edges no value is inside.
    const std::vector<double> edges =
        histogram.edges.empty() ? std::vector{1.0, 0.0} : histogram.edges;
    const std::array counts{histogram.negatives.data(), histogram.positives.data()};
    searchAll(
        0, rows.size(), edges, [&](std::size_t index) { return values[rows[index]]; },
        [&](std::size_t index, std::optional<std::size_t> bin) {
            const Row row = rows[index];
            if (bin) {
                ++counts[labels[row]][*bin];
            } else if (std::isnan(values[row])) {
                ++histogram.missing;
                histogram.missingPositives += labels[row];
            }
        });
    return histogram;
}

Histogram makeHistogram(const NumberArray& values, const LabelledRows& data,
                        const HistogramOptions& options) {
    return countedAmong(layOutHistogram(values, data.rows, options), values, data.rows,
                        data.labels);
}

RowBins binValues(const NumberArray& values, std::span<const double> edges) {
    constexpr std::size_t stride = 1 << 16;
    RowBins bins(values.size(), missingBin);
    if (edges.empty()) {
        return bins;
    }
    parallelFor((values.size() + stride - 1) / stride, [&](std::size_t part) {
        searchAll(
            part * stride, std::min(values.size(), (part + 1) * stride), edges,
            [&](std::size_t row) { return values[row]; },
            [&values, into = bins.data()](std::size_t row, std::optional<std::size_t> bin) {
                into[row] = static_cast<Bin>(
                    bin.value_or(std::isnan(values[row]) ? missingBin : outsideBin));
            });
    });
    return bins;
}

} // namespace fraudlens
