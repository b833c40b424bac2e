#pragma once

#include "core/fitting/entry.h"
#include "core/metrics/calibration.h"

namespace fraudlens {

/// Makes a model's score into one that rises with the money at stake.
struct ExpectedLoss {
    /// The loss whose score is a half.
    static constexpr double evenLoss = 100;
    /// A missing or negative amount counts as this, so that the probability still ranks such rows.
    static constexpr double leastAmount = 1e-6;

    Calibration calibration;
    std::vector<Input> inputs; ///< The amount, then any rate of its currency.

    [[nodiscard]] static double amountAt(const Matrix& money, Row row);
    /// Turns the model's own scores of the matrix's rows into those of their losses.
    void weigh(std::span<double> scores, const Matrix& money) const;
};

/// A model together with the filling and encoding that it learned.
struct Predictor {
    std::vector<Input> inputs;
    std::shared_ptr<const Model> model;
    /// The table's row for each of the training matrix, where that held only some of them.
    std::shared_ptr<const std::vector<Row>> ownRows;
    std::optional<ExpectedLoss> loss;

    /// All that it needs, each once.
    [[nodiscard]] std::vector<FeatureSpec> features() const;
    /// The model's own, before any amount is weighed in.
    [[nodiscard]] std::vector<double> plainScore(std::span<const Feature> features,
                                                 std::span<const Row> rows,
                                                 const std::stop_token& stop = {}) const;
    [[nodiscard]] std::vector<double> score(std::span<const Feature> features,
                                            std::span<const Row> rows,
                                            const std::stop_token& stop = {}) const;
};

} // namespace fraudlens
