#pragma once

#include "core/evaluation/comparison.h"
#include "core/features/dataset.h"
#include "core/roles/roles.h"

namespace fraudlens::test {

/// Simulated rows, about 6% fraud, which `risk` and `channel` cause. `noise1`, `noise2`, `shop`
/// (40 values) and `amount` mean nothing; `noise2` has gaps.
[[nodiscard]] std::string plantedCsv(std::size_t rows, std::uint64_t seed = 1);

[[nodiscard]] std::shared_ptr<const Dataset> datasetOf(std::string_view csv,
                                                       const RoleChoices& choices = {});

/// Of its column `score`.
[[nodiscard]] TestedRows testedScores(const Dataset& data);

[[nodiscard]] std::vector<Entry> entriesOf(std::initializer_list<std::string_view> texts);

[[nodiscard]] inline Validation foldsOf(int folds, int repeats = 1) {
    return {.protocol = Protocol::Folds, .folds = folds, .repeats = repeats};
}

/// Plans, runs and tunes.
[[nodiscard]] Comparison comparisonOf(const std::shared_ptr<const Dataset>& data,
                                      std::initializer_list<std::string_view> entries,
                                      const Validation& validation = foldsOf(3),
                                      const Aim& aim = {});

/// Simulated sales whose frauds show only in what must be found: a price far from its product's
/// usual, a sum that does not add up, or a clerk in the wrong shop. With `coin`, in nothing.
[[nodiscard]] std::string hiddenPatternsCsv(std::size_t rows, bool coin = false);

} // namespace fraudlens::test
