#pragma once

#include "core/fitting/predictor.h"
#include "core/splits/validation.h"

namespace fraudlens {

/// The model that scores a split's test rows. Fitting it again gives the same model.
[[nodiscard]] Predictor fitSplit(const Dataset& data, const SplitPlan& plan, const Split& split,
                                 const Entry& entry, const std::stop_token& stop = {});

/// A model fitted on every labelled row, for other files.
[[nodiscard]] Predictor fitAllRows(const Dataset& data, const Entry& entry, std::uint64_t seed,
                                   const std::stop_token& stop = {});

/// The scores that another tool left in a column. Every one of `rows` must have one.
[[nodiscard]] std::vector<double> columnScores(const Dataset& data, const std::string& column,
                                               std::span<const Row> rows);

} // namespace fraudlens
