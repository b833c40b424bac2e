#include "core/thresholds/ranges.h"

#include "core/features/clumping.h"
#include "core/metrics/spread.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

using FoldTrials = std::vector<std::vector<Trial>>;

FoldTrials pooledTrials(const FoldTrials& folds) {
    FoldTrials pooled(1);
    for (const std::vector<Trial>& trials : folds) {
        pooled[0].insert(pooled[0].end(), trials.begin(), trials.end());
    }
    return pooled;
}

double hitsIn(std::span<const Trial> trials) {
    return static_cast<double>(std::ranges::count(trials, true, &Trial::hit));
}

/// How far one more window may lie from the pooled share, by how far these did.
double reachBetweenWindows(const FoldTrials& windows, double share, double usualTrials) {
    if (windows.size() < 2) {
        return 0;
    }
    double squares = 0;
    for (const std::vector<Trial>& trials : windows) {
        squares += std::pow((hitsIn(trials) - share * trials.size()) / usualTrials, 2);
    }
    const auto count = static_cast<double>(windows.size());
    // The spread within windows sets a floor under this one, which is worth some degrees of
    // freedom.
    constexpr std::size_t borrowedDegrees = 3;
    return studentBound95(windows.size() - 1 + borrowedDegrees) *
           std::sqrt(squares / (count - 1) * (1 + 1 / count));
}

std::optional<Range> rangeOf(const Dataset& data, const TestedRows& tested,
                             const FoldTrials& folds) {
    const bool byTime = tested.period.has_value();
    const FoldTrials pooled = pooledTrials(folds);
    const auto count = static_cast<double>(pooled[0].size());
    if (count == 0) {
        return std::nullopt;
    }
    const double share = hitsIn(pooled[0]) / count;
    std::vector<std::span<const std::uint32_t>> owners;
    if (tested.unitsAreDraws) {
        owners.push_back(data.units());
    }
    if (byTime) {
        owners.insert(owners.end(), data.otherOwners.begin(), data.otherOwners.end());
    }
    double overall = 1;
    double withinFolds = 1;
    for (const auto ofRows : owners) {
        Clumping clumping(ofRows);
        overall = std::max(overall, clumping.ratio(pooled));
        withinFolds = std::max(withinFolds, byTime ? clumping.ratio(folds) : overall);
    }
    if (!byTime) {
        return Range{wilsonInterval(share, count / overall), overall};
    }
    const double usualTrials = count / folds.size();
    const Interval own = wilsonInterval(share, 1 / (withinFolds / usualTrials + overall / count));
    const double reach = reachBetweenWindows(folds, share, usualTrials);
    return Range{{std::max(0.0, std::min(own.low, share - reach)),
                  std::min(1.0, std::max(own.high, share + reach))},
                 withinFolds,
                 usualTrials};
}

std::optional<Range> widened(std::optional<Range> range, double share, double trials) {
    if (!range) {
        return range;
    }
    trials = std::max(trials, 1.0);
    const double missing = 1 / trials - (range->windowTrials > 0 ? 1 / range->windowTrials : 0);
    if (missing > 0) {
        // At a share of 0 or 1, the range's middle still has a spread.
        const double middle = std::midpoint(range->low, range->high);
        const double variance = std::max(share * (1 - share), middle * (1 - middle));
        const double reach =
            normalBound95 * std::sqrt(variance * range->clumping * missing) + missing / 2;
        range->low = std::max(0.0, share - std::hypot(share - range->low, reach));
        range->high = std::min(1.0, share + std::hypot(range->high - share, reach));
    }
    return range;
}

} // namespace

Estimate plainEstimate(const Confusion& counts) {
    const auto asRange = [](const std::optional<Interval>& interval) {
        return interval ? std::optional(Range{*interval}) : std::nullopt;
    };
    return {counts, asRange(counts.precisionInterval()), asRange(counts.recallInterval())};
}

Estimate estimateOf(const Dataset& data, const TestedRows& tested,
                    std::span<const double> thresholds, const Confusion& counts) {
    if (!tested.period && !tested.unitsAreDraws) {
        return plainEstimate(counts);
    }
    FoldTrials alerts;
    std::vector<std::size_t> placeOfFold;
    double lowest = noAlertsThreshold;
    for (const double threshold : thresholds) {
        placeOfFold.push_back(alerts.size());
        if (!std::isnan(threshold)) {
            alerts.emplace_back();
            lowest = std::min(lowest, threshold);
        }
    }
    FoldTrials positives(alerts.size());
    for (const ScoredRow& row : tested.ranked) {
        if (!isAlert(row.score, lowest)) {
            break;
        }
        if (isAlert(row.score, thresholds[row.fold])) {
            alerts[placeOfFold[row.fold]].push_back({row.row, data.labels[row.row] != 0});
        }
    }
    for (const ScoredRow& row : tested.positives) {
        if (!std::isnan(thresholds[row.fold])) {
            positives[placeOfFold[row.fold]].push_back(
                {row.row, isAlert(row.score, thresholds[row.fold])});
        }
    }
    Estimate estimate{counts, rangeOf(data, tested, alerts), rangeOf(data, tested, positives)};
    if (estimate.precision) {
        estimate.precision->low = counts.reweighted(estimate.precision->low);
        estimate.precision->high = counts.reweighted(estimate.precision->high);
    }
    return estimate;
}

Estimate widenedFor(const Estimate& estimate, double rows) {
    const Confusion& counts = estimate.counts;
    const double scale = rows / counts.rows();
    return {counts,
            widened(estimate.precision, counts.precision().value_or(0), scale * counts.alerts()),
            widened(estimate.recall, counts.recall(), scale * counts.positives())};
}

} // namespace fraudlens
