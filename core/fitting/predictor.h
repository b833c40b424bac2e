#pragma once

#include "core/fitting/entry.h"

namespace fraudlens {

/// A model together with the filling and encoding that it learned.
struct Predictor {
    std::vector<Input> inputs;
    std::shared_ptr<const Model> model;
    /// The table's row for each of the training matrix, where that held only some of them.
    std::shared_ptr<const std::vector<Row>> ownRows;

    [[nodiscard]] bool uses(const FeatureSpec& feature) const;

    [[nodiscard]] std::vector<double> score(std::span<const Feature> features,
                                            std::span<const Row> rows,
                                            const std::stop_token& stop = {}) const;
};

} // namespace fraudlens
