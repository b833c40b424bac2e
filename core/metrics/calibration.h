#pragma once

#include "core/metrics/threshold_curve.h"

#include <vector>

namespace fraudlens {

/// Turns a score into a probability by straight lines between knots. Both rise, so the ranking
/// stays.
struct Calibration {
    std::vector<double> scores;
    std::vector<double> probabilities;
    double share = 0.5; ///< Of positives, where these probabilities hold.

    [[nodiscard]] double operator()(double score) const;
    /// For rows among which positives are rarer or commoner.
    [[nodiscard]] Calibration forShare(std::optional<double> trueShare) const;
    [[nodiscard]] bool isSound() const;
};

/// From scores on rows that their model never saw; `labels` are indexed by row.
[[nodiscard]] Calibration calibrate(std::span<const ScoredRow> ranked,
                                    std::span<const std::uint8_t> labels);

/// Rows of like probability.
struct ReliabilityBin {
    double promised = 0;
    double observed = 0;
    double rows = 0;
};

struct Reliability {
    std::vector<ReliabilityBin> ofScores;
    /// Each half of the rows goes by a calibration that the other half gave.
    std::vector<ReliabilityBin> ofProbabilities;
};

[[nodiscard]] Reliability reliabilityOf(std::span<const ScoredRow> ranked,
                                        std::span<const std::uint8_t> labels,
                                        double negativeWeight = 1);

} // namespace fraudlens
