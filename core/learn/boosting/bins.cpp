#include "core/learn/boosting/bins.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/sorting.h"
#include "core/learn/common/moments.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>

namespace fraudlens::boosting {
namespace {

constexpr std::size_t sampledForCuts = 3000;

std::vector<double> sortedSample(const NumberArray& values, std::span<const Row> rows) {
    std::vector<double> sample(std::min(rows.size(), sampledForCuts));
    for (std::size_t place = 0; place < sample.size(); ++place) {
        sample[place] = values[rows[place * rows.size() / sample.size()]];
    }
    sortNumbers(sample);
    return sample;
}

std::vector<double> cutsOf(const NumberArray& values, const ClassRows& rows) {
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

} // namespace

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
    Binned binned = trees::binRows(view.matrix, view.rows, cuts, stop);
    binned.labels.resize(view.rows.size());
    std::ranges::transform(view.rows, binned.labels.begin(),
                           [&](Row row) { return view.labels[row]; });
    return binned;
}

} // namespace fraudlens::boosting
