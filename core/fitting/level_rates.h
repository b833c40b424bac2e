#pragma once

#include "core/fitting/recipe.h"

namespace fraudlens {

/// Target encoding, cross-fitted. Turns a large category into each value's rate of positives. A
/// rate that counted a row's own label would teach a model to trust it, so a training row gets the
/// rate among the rows that an inner split trains on: other groups, or earlier days.
class LevelRates {
public:
    explicit LevelRates(const Fitting& fitting);

    struct Rates {
        double overall = 0;
        std::vector<double> ofLevel; ///< For new rows, with the missing value last.
        MatrixColumn ofTrainingRows;
    };

    [[nodiscard]] Rates learn(const Feature& feature) const;

private:
    /// Rows count less the older they are; a half-life of infinity counts all alike.
    struct Fading {
        double halfLife = 0;
        std::vector<float> weights; ///< Of `rows_`, 1 for the newest.
    };
    /// Places in the fitting's rows.
    struct EncodingSplit {
        std::vector<Row> train;
        std::vector<Row> test;
        double trainEnd = 0;
    };

    [[nodiscard]] std::vector<double> ratesAmong(std::span<const Row> places, double end,
                                                 std::span<const std::uint32_t> levels,
                                                 std::size_t levelCount,
                                                 const Fading& fading) const;

    std::span<const Row> rows_;
    std::stop_token stop_;
    std::vector<std::uint8_t> labels_; ///< Of `rows_`.
    double overall_ = 0;
    double end_ = 0;
    std::vector<EncodingSplit> parts_;
    std::vector<Fading> fadings_;
};

} // namespace fraudlens
