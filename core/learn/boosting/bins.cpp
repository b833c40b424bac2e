#include "core/learn/boosting/bins.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/learn/common/moments.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>

namespace fraudlens::boosting {
namespace {

constexpr std::size_t mostCuts = 255;
constexpr std::size_t sampledForCuts = 3000;

std::vector<double> sortedSample(std::span<const double> values, std::span<const Row> rows) {
    std::vector<double> sample(std::min(rows.size(), sampledForCuts));
    for (std::size_t place = 0; place < sample.size(); ++place) {
        sample[place] = values[rows[place * rows.size() / sample.size()]];
    }
    std::ranges::sort(sample);
    return sample;
}

std::vector<double> cutsOf(std::span<const double> values, const ClassRows& rows) {
    const std::array samples{sortedSample(values, rows[0]), sortedSample(values, rows[1])};
    std::vector<double> distinct;
    std::ranges::merge(samples[0], samples[1], std::back_inserter(distinct));
    distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
    std::vector<double> cuts;
    const auto cutBelow = [&](std::size_t place) {
        if (place > 0 && place < distinct.size()) {
            const double middle = std::midpoint(distinct[place - 1], distinct[place]);
            cuts.push_back(middle < distinct[place] ? middle : distinct[place - 1]);
        }
    };
    for (std::size_t place = 1; distinct.size() <= mostCuts && place < distinct.size(); ++place) {
        cutBelow(place);
    }
    for (std::size_t step = 0; distinct.size() > mostCuts && step < mostCuts; ++step) {
        const std::vector<double>& sample = samples[step % 2];
        const double value = sample[step * sample.size() / mostCuts];
        // A value that is met again, such as 0, gets a bin of its own.
        const bool again = step > 1 && value == sample[(step - 2) * sample.size() / mostCuts];
        cutBelow(
            static_cast<std::size_t>(std::ranges::lower_bound(distinct, value) - distinct.begin()) +
            (again ? 1 : 0));
    }
    std::ranges::sort(cuts);
    cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());
    return cuts;
}

/// Several searches run side by side, since each waits on its own last step.
std::vector<std::uint8_t> binsOf(std::span<const double> values, std::span<const Row> rows,
                                 std::span<const double> cuts) {
    constexpr std::size_t lanes = 8;
    std::array<double, mostCuts + 1> padded{};
    padded.fill(std::numeric_limits<double>::infinity());
    std::ranges::copy(cuts, padded.begin());
    std::vector<std::uint8_t> bins(rows.size() + Binned::padding);
    for (std::size_t first = 0; first < rows.size(); first += lanes) {
        std::array<double, lanes> own{};
        std::array<std::size_t, lanes> below{};
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            own[lane] = values[rows[std::min(first + lane, rows.size() - 1)]];
        }
        for (std::size_t step = std::bit_floor(cuts.size()); step > 0; step /= 2) {
#pragma GCC unroll 8
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                below[lane] +=
                    step * static_cast<std::size_t>(padded[below[lane] + step - 1] < own[lane]);
            }
        }
        std::ranges::copy(below, &bins[first]);
    }

    return bins;
}

} // namespace

Binned Binned::take(std::span<const Row> places) const {
    const auto gather = [&](const std::vector<std::uint8_t>& from) {
        std::vector<std::uint8_t> to(places.size() + padding);
        std::ranges::transform(places, to.begin(),
                               [bytes = from.data()](Row place) { return bytes[place]; });
        return to;
    };
    Binned taken{.labels = gather(labels)};
    taken.labels.resize(places.size());
    std::ranges::transform(columns, std::back_inserter(taken.columns), gather);
    return taken;
}

Cuts placeCuts(const TrainingView& view, const std::stop_token& stop) {
    const ClassRows rows = rowsByClass(view);
    Cuts cuts(view.matrix.size());
    parallelFor(cuts.size(), [&](std::size_t column) {
        throwIfStopped(stop);
        cuts[column] = cutsOf(view.matrix[column].values, rows);
    });
    return cuts;
}

Binned binRows(const TrainingView& view, const Cuts& cuts, const std::stop_token& stop) {
    Binned binned{std::vector<std::vector<std::uint8_t>>(cuts.size()), {}};
    std::ranges::transform(view.rows, std::back_inserter(binned.labels),
                           [&](Row row) { return view.labels[row]; });
    parallelFor(cuts.size(), [&](std::size_t column) {
        throwIfStopped(stop);
        binned.columns[column] = binsOf(view.matrix[column].values, view.rows, cuts[column]);
    });
    return binned;
}

} // namespace fraudlens::boosting
