#pragma once

#include <span>
#include <vector>

namespace fraudlens {

/// One figure over the folds.
struct Spread {
    std::vector<double> folds;
    double mean = 0;
    double std = 0; ///< Divides by n, as the published figures do.
    double min = 0;
    double q25 = 0;
    double median = 0;
    double q75 = 0;
    double max = 0;
};

[[nodiscard]] Spread spreadOf(std::vector<double> folds);

/// The value that Student's t stays within, on either side, 95 times in 100.
[[nodiscard]] double studentBound95(std::size_t degrees);

/// Whether the 95% interval of two models' per-fold differences excludes zero, with Nadeau and
/// Bengio's correction for training sets that overlap. Needs two folds.
[[nodiscard]] bool differ(std::span<const double> a, std::span<const double> b,
                          double testToTrainRatio);

} // namespace fraudlens
