#pragma once

#include "core/learn/catalogue.h"

namespace fraudlens::test {

using Columns = std::vector<std::vector<double>>;

/// A table of numbers, named x0, x1…, with the rows to train on and to test.
struct Example {
    Matrix matrix;
    std::vector<Input> inputs;
    std::vector<std::uint8_t> labels;
    std::vector<Row> train;
    std::vector<Row> test;
    std::array<double, 2> classWeights{1, 1};

    /// The first `trainRows` rows train, and the others are tested.
    Example(const Columns& columns, std::vector<std::uint8_t> rowLabels, std::size_t trainRows);

    [[nodiscard]] Columns columns() const;
    [[nodiscard]] std::unique_ptr<Model> fit(std::string_view id, const Settings& changed = {},
                                             const std::stop_token& stop = {}) const;
    [[nodiscard]] std::vector<double> testScores(const Model& model) const;
};

/// Normal noise, with the positives shifted in the first two columns. A quarter is tested.
[[nodiscard]] Example shiftedExample(std::size_t rows, std::size_t columns, double positiveShare,
                                     std::uint64_t seed);

} // namespace fraudlens::test
