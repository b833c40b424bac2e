#pragma once

#include "core/fitting/entry.h"
#include "core/fitting/learn_inputs.h"

namespace fraudlens {

/// A model together with the filling and encoding that it learned.
struct Predictor {
    Entry entry;
    std::vector<Input> inputs;
    std::shared_ptr<const Model> model;
    /// See BalancedView::sourceRows. The first `realRows` of them were not made by SMOTE.
    std::vector<Row> sourceRows;
    std::size_t realRows = 0;

    [[nodiscard]] std::vector<double> score(std::span<const Feature> features,
                                            std::span<const Row> rows,
                                            const std::stop_token& stop = {}) const;
};

struct FitOptions {
    std::uint64_t seed = 0;
    bool forNewData = false; ///< See InputOptions.
};

/// Fills, encodes, balances and fits, all on `rows` alone and on exactly these features.
[[nodiscard]] Predictor fitFeatures(const Dataset& data, std::span<const Feature> features,
                                    std::span<const Row> rows, const Entry& entry,
                                    const FitOptions& options, const std::stop_token& stop);

} // namespace fraudlens
