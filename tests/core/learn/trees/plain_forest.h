#pragma once

#include "core/learn/trees/forest.h"

namespace fraudlens::test {

/// The definitions, word for word: every node sorts its rows and tries every cut.
[[nodiscard]] std::vector<trees::Tree>
plainForest(const TrainingView& view, const trees::ForestSettings& settings, std::uint64_t seed);

[[nodiscard]] double plainScore(std::span<const trees::Tree> forest, const Matrix& matrix, Row row);

/// Shapley values from every subset of the features, followed by the value of the empty one.
[[nodiscard]] std::vector<double> plainShapley(std::span<const trees::Tree> forest,
                                               const Matrix& matrix, Row row);

} // namespace fraudlens::test
