#pragma once

#include "tests/core/learn/examples.h"

namespace fraudlens::test {

/// Gradient boosting as docs/models.md defines it, with no bins, histograms or vector code. It
/// holds for tables of few rows and at most 255 values in a column, where nothing is sampled or
/// binned away. It draws the same random numbers as the model, and returns the test rows' scores.
[[nodiscard]] std::vector<double> plainBoosting(const Example& example, std::size_t trees,
                                                std::size_t leaves, double rate,
                                                std::uint64_t seed);

} // namespace fraudlens::test
