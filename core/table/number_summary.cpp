#include "core/table/summary.h"

#include "core/base/sorting.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace fraudlens {
namespace {

/// Finds the values at a few ranks without copying the rest. A first pass counts the values by
/// their leading bits, and a second keeps only the buckets that hold those ranks.
class RankFinder {
public:
    void count(double value) { ++buckets_[bucketOf(value)]; }

    /// Between the passes. The ranks ascend.
    void aimAt(std::span<const std::size_t> ranks) {
        std::size_t passed = 0;
        std::size_t skipped = 0;
        for (std::uint32_t& bucket : buckets_) {
            const std::size_t size = std::exchange(bucket, 0);
            passed += size;
            while (places_.size() < ranks.size() && ranks[places_.size()] < passed) {
                places_.push_back(ranks[places_.size()] - skipped);
                bucket = 1;
            }
            skipped += bucket == 0 ? size : 0;
        }
        kept_.resize(passed - skipped + 1);
    }

    void offer(double value) {
        kept_[keptCount_] = value;
        keptCount_ += buckets_[bucketOf(value)];
    }

    /// In the order of the ranks.
    [[nodiscard]] std::vector<double> found() {
        kept_.pop_back();
        std::vector<double> values;
        values.reserve(places_.size());
        auto unsettled = kept_.begin();
        for (const std::size_t place : places_) {
            const auto wanted = kept_.begin() + static_cast<std::ptrdiff_t>(place);
            if (wanted >= unsettled) {
                std::nth_element(unsettled, wanted, kept_.end());
                unsettled = wanted + 1;
            }
            values.push_back(*wanted);
        }
        return values;
    }

private:
    static constexpr unsigned leadingBits = 16;

    static std::size_t bucketOf(double value) { return sortKeyOf(value) >> (64 - leadingBits); }

    /// First how many values each holds, then whether they are kept.
    std::vector<std::uint32_t> buckets_ = std::vector<std::uint32_t>(1U << leadingBits);
    std::vector<std::size_t> places_;
    std::vector<double> kept_;
    std::size_t keptCount_ = 0;
};

} // namespace

NumberSummary summarizeNumbers(const NumberArray& values) {
    return summarizeNumbers(values, RowSet::all(values.size()));
}

NumberSummary summarizeNumbers(const NumberArray& values, const RowSet& rows) {
    constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
    const auto forEachValue = [&](const auto& body) {
        rows.forEach([&](Row row) {
            if (std::isfinite(values[row])) {
                body(values[row]);
            }
        });
    };
    RankFinder finder;
    std::size_t count = 0;
    long double sum = 0;
    double least = std::numeric_limits<double>::max();
    double most = std::numeric_limits<double>::lowest();
    forEachValue([&](double value) {
        ++count;
        sum += value;
        least = std::min(least, value);
        most = std::max(most, value);
        finder.count(value);
    });
    const std::size_t missing = rows.count() - count;
    if (count == 0) {
        return {0,         missing,   undefined, undefined, undefined,
                undefined, undefined, undefined, undefined};
    }

    // Each quartile lies between the two nearest ranks.
    const std::size_t last = count - 1;
    std::array ranks{last / 4,       (last + 3) / 4, last / 2,
                     (last + 1) / 2, 3 * last / 4,   (3 * last + 3) / 4};
    const std::array wanted = ranks;
    std::ranges::sort(ranks);
    finder.aimAt(ranks);
    const long double mean = sum / count;
    long double squares = 0;
    forEachValue([&](double value) {
        squares += (value - mean) * (value - mean);
        finder.offer(value);
    });
    const std::vector<double> found = finder.found();
    const auto quartile = [&](std::size_t quarters) {
        const auto valueAt = [&](std::size_t rank) {
            return found[std::ranges::find(ranks, rank) - ranks.begin()];
        };
        return std::lerp(valueAt(wanted[2 * quarters - 2]), valueAt(wanted[2 * quarters - 1]),
                         static_cast<double>(quarters * last % 4) / 4);
    };
    return {.count = count,
            .missing = missing,
            .mean = static_cast<double>(mean),
            .std = count > 1 ? static_cast<double>(std::sqrt(squares / last)) : undefined,
            .min = least,
            .q25 = quartile(1),
            .median = quartile(2),
            .q75 = quartile(3),
            .max = most};
}

} // namespace fraudlens
