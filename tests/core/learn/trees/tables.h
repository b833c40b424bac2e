#pragma once

#include "core/learn/trees/forest.h"

namespace fraudlens::test {

/// A matrix with everything that a training view refers to.
struct TreeTable {
    Matrix matrix;
    std::vector<std::uint8_t> labels;
    std::vector<Row> rows;
    std::array<double, 2> classWeights{1, 1};

    [[nodiscard]] TrainingView view() const { return {matrix, {}, labels, rows, classWeights}; }
    [[nodiscard]] std::vector<Row> allRows() const;
};

/// Trains on every row.
[[nodiscard]] TreeTable treeTable(std::vector<std::vector<double>> columns,
                                  std::vector<std::uint8_t> labels);

/// The seed picks the kinds of column (ties, constants, copies, extremes, neighbouring doubles),
/// the share of positives (from one row to all but one), the weights and the training rows.
[[nodiscard]] TreeTable awkwardTable(std::uint64_t seed, std::size_t rows, std::size_t features);

/// A third are positives, which overlap the negatives in every column, so that trees grow large.
[[nodiscard]] TreeTable overlappingTable(std::size_t rows, std::size_t features);

/// The settings of cart, bagging, forest and extra-trees.
[[nodiscard]] std::vector<trees::ForestSettings> everyKindOfForest(std::size_t trees);

} // namespace fraudlens::test
