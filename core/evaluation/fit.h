#pragma once

#include "core/evaluation/validation.h"
#include "core/learn/pipeline/fitted_model.h"

namespace fraudlens {

/// The model that scores a split's test rows. Fitting it again gives the same model.
[[nodiscard]] FittedModel fitSplit(const Dataset& data, const Plan& plan, const Split& split,
                                   const Entry& entry, const std::stop_token& stop = {});

/// A model fitted on every labelled row, for other files.
[[nodiscard]] FittedModel fitAllRows(const Dataset& data, const Entry& entry, std::uint64_t seed,
                                     const std::stop_token& stop = {});

/// The scores that another tool left in a column. Every one of `rows` must have one.
[[nodiscard]] std::vector<double> columnScores(const Dataset& data, const std::string& column,
                                               std::span<const Row> rows);

} // namespace fraudlens
