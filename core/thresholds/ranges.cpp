// One model gives every range. A period's true share is drawn from a beta distribution, which holds
// what the tested rows leave unknown and how windows drift; its trials are then binomial, with the
// run of one owner as one trial.

#include "core/thresholds/ranges.h"

#include "core/features/clumping.h"

#include <algorithm>
#include <array>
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

/// The variance of the windows' true shares, as a part of share × (1 − share): their intraclass
/// correlation, by the method of moments.
double driftBetween(const FoldTrials& windows, double share, double count, double clumping) {
    // Few windows cannot show that a log is steady, so one more is assumed, in which a share of a
    // half typically moves by a tenth.
    constexpr double assumedDrift = 0.04;
    double squares = 0;
    double filled = 0;
    double weight = count;
    for (const std::vector<Trial>& trials : windows) {
        if (const auto size = static_cast<double>(trials.size()); size > 0) {
            squares += std::pow(hitsIn(trials) - share * size, 2) / size;
            weight -= size * size / count;
            ++filled;
        }
    }
    const double chiSquare = squares > 0 ? squares / (share * (1 - share)) : 0;
    const double beyondChance = std::max(0.0, chiSquare - clumping * (filled - 1));
    const double usual = count / filled;
    return (beyondChance + assumedDrift * usual) / (weight + usual);
}

/// Its ends are those of the pooled share. A miss weighs `missWeight`.
std::optional<Range> rangeOf(const Dataset& data, const TestedRows& tested, const FoldTrials& folds,
                             double missWeight) {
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
    double variance = overall / count;
    if (byTime) {
        // Drift lasts, so a longer period does not average it away. The pooled share has its own.
        variance += driftBetween(folds, share, count, withinFolds) *
                    (1 + 1 / static_cast<double>(folds.size()));
    }
    const Confusion weights{.negativeWeight = missWeight};
    const auto [low, high] = wilsonInterval(share, count / overall);
    return Range{{weights.reweighted(low), weights.reweighted(high)},
                 BetaShare::of(share, 1 / variance).reweighted(missWeight),
                 withinFolds};
}

/// The shortest usual period that holds positives enough for a range to be of use.
double daysToPromise(double positivesPerDay) {
    constexpr double enoughPositives = 100;
    for (const double weeks : std::array{1.0, 4.0, 13.0, 26.0}) {
        if (7 * weeks * positivesPerDay >= enoughPositives) {
            return 7 * weeks;
        }
    }
    return 7 * 52;
}

/// Sets the range to that of so many new trials, and no less than `least`.
void predict(Range& range, double trials, Interval least) {
    const auto [low, high] = range.known.predict(trials / range.clumping);
    range.low = std::min(low, least.low);
    range.high = std::max(high, least.high);
}

} // namespace

Estimate plainEstimate(const Confusion& counts) {
    Estimate estimate{counts};
    if (const auto interval = counts.precisionInterval()) {
        const double seen = counts.tp + counts.fp / counts.negativeWeight;
        estimate.precision = Range{
            *interval, BetaShare::of(counts.tp / seen, seen).reweighted(counts.negativeWeight)};
    }
    if (const auto interval = counts.recallInterval()) {
        estimate.recall = Range{*interval, BetaShare::of(counts.recall(), counts.positives())};
    }
    return estimate;
}

Estimate estimateOf(const Dataset& data, const TestedRows& tested, const FoldPolicies& policies,
                    const Rulings& rulings, const Confusion& whole, Counted counted) {
    const Confusion counts = counted == Counted::Blocks    ? whole.blocksAlone()
                             : counted == Counted::Reviews ? whole.withoutBlocks()
                                                           : whole;
    if (!tested.period && !tested.unitsAreDraws) {
        return plainEstimate(counts);
    }
    FoldTrials alerts;
    std::vector<std::size_t> placeOfFold;
    double lowest = noAlertsThreshold;
    double days = 0;
    for (std::size_t fold = 0; fold < policies.size(); ++fold) {
        placeOfFold.push_back(alerts.size());
        if (policies[fold]) {
            alerts.emplace_back();
            lowest = std::min(lowest, policies[fold]->lowest());
            days += tested.folds[fold].days;
        }
    }
    // Nothing for a row that is not counted.
    const auto isFlagged = [&](const ScoredRow& row) -> std::optional<bool> {
        if (!policies[row.fold]) {
            return std::nullopt;
        }
        const Decision decision = policies[row.fold]->decide(row.score, rulings.of(row.row));
        if (decision == Decision::Block) {
            return counted == Counted::Reviews ? std::nullopt : std::optional(true);
        }
        return decision == Decision::Review && counted != Counted::Blocks;
    };
    FoldTrials positives(alerts.size());
    for (const ScoredRow& row : mayAlert(tested.ranked, lowest, rulings)) {
        if (isFlagged(row) == true) {
            alerts[placeOfFold[row.fold]].push_back({row.row, data.labels[row.row] != 0});
        }
    }
    for (const ScoredRow& row : tested.positives) {
        if (const std::optional<bool> flagged = isFlagged(row)) {
            positives[placeOfFold[row.fold]].push_back({row.row, *flagged});
        }
    }
    Estimate estimate{counts, rangeOf(data, tested, alerts, counts.negativeWeight),
                      rangeOf(data, tested, positives, 1)};
    if (!tested.period || days <= 0) {
        return estimate;
    }
    const double promised = daysToPromise(counts.positives() / days);
    estimate.rangeDays = promised;
    estimate = estimateFor(estimate, counts.rows() * promised / days);
    estimate.rangeDays = promised;
    return estimate;
}

Estimate estimateFor(const Estimate& estimate, double rows) {
    const Confusion& counts = estimate.counts;
    const double scale = rows / counts.rows();
    const auto least = [&](const Range& range, double share) {
        return estimate.rangeDays ? Interval{share, share} : Interval{range.low, range.high};
    };
    Estimate scaled{counts, estimate.precision, estimate.recall};
    if (auto& range = scaled.precision) {
        predict(*range, scale * counts.alerts(), least(*range, counts.precision().value_or(0)));
    }
    if (auto& range = scaled.recall) {
        predict(*range, scale * counts.positives(), least(*range, counts.recall()));
    }
    return scaled;
}

} // namespace fraudlens
