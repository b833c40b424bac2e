#pragma once
// Scores that are given with the table and not learned from it: a rule's, or another tool's.

#include "core/fitting/catalogue.h"

namespace fraudlens {

/// A rule scores 1 where it fires, else 0.
[[nodiscard]] const RecipeSpec& ruleSpec();
[[nodiscard]] const RecipeSpec& scoreColumnSpec();

/// The scores that another tool left in a column. Every one of `rows` must have one.
[[nodiscard]] std::vector<double> columnScores(const Dataset& data, const std::string& column,
                                               std::span<const Row> rows);

} // namespace fraudlens
