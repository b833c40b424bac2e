#pragma once

#include "core/fitting/predictor.h"

namespace fraudlens {

/// All that is made from one of the user's columns.
struct ColumnParts {
    std::size_t place = 0; ///< Among the columns that have features.
    std::vector<Feature> features;
    /// Places among the model's inputs, and among those of its expected loss; each ascending.
    std::vector<std::size_t> inputs;
    std::vector<std::size_t> moneyInputs;
};

/// In the order of the features. Columns that the model does not read are included.
[[nodiscard]] std::vector<ColumnParts> partsByColumn(const Predictor& model,
                                                     std::span<const Feature> features);

} // namespace fraudlens
