#include "core/splits/forward.h"

#include <algorithm>
#include <utility>

namespace fraudlens {
namespace {

double timeAtShare(std::span<const double> times, double share) {
    return times[std::min(times.size() - 1, static_cast<std::size_t>(share * times.size()))];
}

double justAfter(double time) {
    return std::nextafter(time, std::numeric_limits<double>::infinity());
}

} // namespace

ForwardCuts::ForwardCuts(const Dataset& data, std::vector<Row> rows, double gapDays)
    : data_(data), rows_(std::move(rows)), gap_(gapDays * data.timeline->day()) {
    times_.reserve(rows_.size());
    for (const Row row : rows_) {
        times_.push_back(data.times[row]);
        if (data.labels[row] != 0) {
            positiveTimes_.push_back(data.times[row]);
        }
    }
    if (!std::ranges::is_sorted(times_)) {
        std::ranges::sort(times_);
        std::ranges::sort(positiveTimes_);
    }
}

double ForwardCuts::gapBefore(double testStart) const {
    return std::min(gap_, (testStart - times_.front()) / 2);
}

Split ForwardCuts::splitAt(double gap, TimeSpan test) const {
    const TimeWindow window{times_.front(), test.start - gap, test.start, test.end};
    std::vector<Row> earlier;
    std::vector<Row> tested;
    for (const Row row : rows_) {
        const double time = data_.times[row];
        if (time < window.trainEnd) {
            earlier.push_back(row);
        } else if (time >= test.start && time < test.end) {
            tested.push_back(row);
        }
    }
    Split split = makeSplit(data_, std::make_shared<const std::vector<Row>>(std::move(earlier)),
                            std::move(tested));
    split.window = window;
    return split;
}

std::vector<Split> ForwardCuts::parts(std::size_t count) const {
    std::vector<Split> splits;
    const auto cut = [&](std::size_t block) {
        return block > count ? justAfter(times_.back())
                             : timeAtShare(times_, static_cast<double>(block) / (count + 1));
    };
    for (std::size_t block = 1; block <= count; ++block) {
        if (cut(block) > times_.front() && cut(block) < cut(block + 1)) {
            splits.push_back(splitAt(gapBefore(cut(block)), {cut(block), cut(block + 1)}));
        }
    }
    return splits;
}

std::optional<Split> ForwardCuts::holdOut(double testShare) const {
    if (positiveTimes_.empty()) {
        return std::nullopt;
    }
    const double byRows = timeAtShare(times_, 1 - testShare);
    const double byPositives = timeAtShare(positiveTimes_, 1 - testShare / 2);
    for (const double start :
         {std::min(byRows, byPositives), timeAtShare(positiveTimes_, 0.5), positiveTimes_.back()}) {
        const auto before =
            std::ranges::lower_bound(positiveTimes_, start) - positiveTimes_.begin();
        for (const double share : {1.0, 0.5, 0.0}) {
            Split split = splitAt(share * gapBefore(start), {start, justAfter(times_.back())});
            if (split.holdsOfEachClass(1) &&
                std::cmp_greater_equal(3 * split.trainPositives, before)) {
                return split;
            }
        }
    }
    return std::nullopt;
}

} // namespace fraudlens
