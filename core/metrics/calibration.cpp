#include "core/metrics/calibration.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace fraudlens {
namespace {

struct Pool {
    double rows = 0;
    double positives = 0;
    double scoreSum = 0;

    void add(const Pool& other) {
        rows += other.rows;
        positives += other.positives;
        scoreSum += other.scoreSum;
    }
    [[nodiscard]] double rate() const { return positives / rows; }
    [[nodiscard]] double smoothedRate() const { return (positives + 0.5) / (rows + 1); }
};

/// Adds a pool of lower scores, and merges it upwards while `belongsTo(lower, higher)`.
template <class BelongsTo>
void addPool(std::vector<Pool>& pools, Pool pool, const BelongsTo& belongsTo) {
    while (!pools.empty() && belongsTo(pool, pools.back())) {
        pool.add(pools.back());
        pools.pop_back();
    }
    pools.push_back(pool);
}

double withOdds(double probability, double factor) {
    return probability * factor / (probability * factor + 1 - probability);
}

class Bins {
public:
    void add(double promised, bool positive, double weight) {
        Pool& pool =
            pools_.at(static_cast<std::size_t>(std::clamp(promised, 0.0, 0.999) * pools_.size()));
        pool.add({weight, positive ? weight : 0, promised * weight});
    }

    [[nodiscard]] std::vector<ReliabilityBin> finish() const {
        constexpr double fewestRows = 15;
        std::vector<Pool> merged;
        for (const Pool& pool : pools_) {
            addPool(merged, pool,
                    [](const Pool&, const Pool& before) { return before.rows < fewestRows; });
        }
        std::vector<ReliabilityBin> bins;
        for (const Pool& pool : merged) {
            if (pool.rows >= fewestRows / 3) {
                bins.push_back({pool.scoreSum / pool.rows, pool.rate(), pool.rows});
            }
        }
        return bins;
    }

private:
    std::array<Pool, 10> pools_{};
};

} // namespace

double Calibration::operator()(double score) const {
    const auto above =
        static_cast<std::size_t>(std::ranges::upper_bound(scores, score) - scores.begin());
    if (above == 0 || above == scores.size()) {
        return above == 0 ? probabilities.front() : probabilities.back();
    }
    return std::lerp(probabilities[above - 1], probabilities[above],
                     (score - scores[above - 1]) / (scores[above] - scores[above - 1]));
}

Calibration Calibration::forShare(std::optional<double> trueShare) const {
    Calibration moved{scores, probabilities, trueShare.value_or(share)};
    const double factor = moved.share / (1 - moved.share) / (share / (1 - share));
    std::ranges::for_each(moved.probabilities,
                          [&](double& one) { one = trueShare ? withOdds(one, factor) : one; });
    return moved;
}

bool Calibration::isSound() const {
    return !scores.empty() && scores.size() == probabilities.size() && share > 0 && share < 1 &&
           std::ranges::adjacent_find(scores, std::greater_equal()) == scores.end() &&
           std::ranges::is_sorted(probabilities) && probabilities.front() > 0 &&
           probabilities.back() <= 1;
}

Calibration calibrate(std::span<const ScoredRow> ranked, std::span<const std::uint8_t> labels) {
    // Isotonic regression, from the highest score down.
    std::vector<Pool> pools;
    Pool all;
    for (std::size_t place = 0; place < ranked.size();) {
        Pool tied;
        for (const double score = ranked[place].score;
             place < ranked.size() && ranked[place].score == score; ++place) {
            tied.add({1, static_cast<double>(labels[ranked[place].row]), score});
        }
        all.add(tied);
        addPool(pools, tied, [](const Pool& lower, const Pool& higher) {
            return lower.rate() >= higher.rate();
        });
    }
    // Its small pools are mostly luck.
    const double fewest = std::max(3.0, std::sqrt(all.positives) / 2);
    std::vector<Pool> steady;
    for (const Pool& pool : pools) {
        addPool(steady, pool, [&](const Pool& lower, const Pool& higher) {
            return (higher.positives < fewest && lower.positives > 0) ||
                   lower.smoothedRate() >= higher.smoothedRate();
        });
    }
    Calibration calibration{.share = all.smoothedRate()};
    calibration.share =
        all.positives > 0 && all.positives < all.rows ? all.rate() : calibration.share;
    const auto addKnot = [&](double score, double probability) {
        if (calibration.scores.empty() || score > calibration.scores.back()) {
            calibration.scores.push_back(score);
            calibration.probabilities.push_back(probability);
        }
    };
    if (steady.empty()) {
        return {{0, 1}, {1e-9, 1}};
    }
    if (steady.back().scoreSum > 0) {
        addKnot(0, steady.back().smoothedRate() / (steady.size() > 1 ? 2 : 1.01));
    }
    for (const Pool& pool : steady | std::views::reverse) {
        addKnot(pool.scoreSum / pool.rows, pool.smoothedRate());
    }
    const double highest = steady.front().smoothedRate();
    addKnot(1, withOdds(highest, steady.size() > 1 ? 2 : 1.01));
    return calibration;
}

Reliability reliabilityOf(std::span<const ScoredRow> ranked, std::span<const std::uint8_t> labels,
                          double negativeWeight) {
    const bool folds =
        std::ranges::any_of(ranked, [](const ScoredRow& row) { return row.fold > 0; });
    std::array<std::vector<ScoredRow>, 2> halves;
    for (const ScoredRow& row : ranked) {
        halves[(folds ? row.fold : row.row) % 2].push_back(row);
    }
    Bins ofScores;
    Bins ofProbabilities;
    for (const std::size_t half : {0U, 1U}) {
        const Calibration other = calibrate(halves[1 - half], labels);
        for (const ScoredRow& row : halves[half]) {
            const bool positive = labels[row.row] != 0;
            const double weight = positive ? 1 : negativeWeight;
            ofScores.add(row.score, positive, weight);
            ofProbabilities.add(withOdds(other(row.score), 1 / negativeWeight), positive, weight);
        }
    }
    return {ofScores.finish(), ofProbabilities.finish()};
}

} // namespace fraudlens
