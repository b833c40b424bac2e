#pragma once

#include "core/learn/contract/learner.h"
#include "core/learn/trees/tree.h"

namespace fraudlens::trees {

struct ForestSettings {
    std::size_t trees = 1;
    std::size_t featuresPerNode = 0; ///< 0 is the square root of their number, rounded down.
    std::size_t maxDepth = 0;        ///< 0 is unlimited.
    bool bootstrap = false;
    bool randomCuts = false;       ///< Not together with `bootstrap`.
    std::size_t largeNodeRows = 0; ///< 0 chooses the quickest. It never changes the trees.
};

[[nodiscard]] std::vector<Tree> growForest(const TrainingView& view, const ForestSettings& settings,
                                           std::uint64_t seed, const std::stop_token& stop);

/// The mean of the trees' scores.
[[nodiscard]] std::vector<double> scoreForest(std::span<const Tree> trees, const Matrix& matrix,
                                              std::span<const Row> rows,
                                              const std::stop_token& stop);

[[nodiscard]] ChangedScores scoreChangedForest(std::span<const Tree> trees, const Matrix& matrix,
                                               std::span<const ColumnChange> changes,
                                               const std::stop_token& stop);

/// Path-dependent TreeSHAP: exact Shapley values, where a feature that is left out follows the
/// training rows' shares.
[[nodiscard]] std::vector<Reasons> explainForest(std::span<const Tree> trees, const Matrix& matrix,
                                                 std::span<const Row> rows,
                                                 const std::stop_token& stop);

/// The mean of the trees' scores, in SQL.
[[nodiscard]] std::string forestFormula(std::span<const Tree> trees,
                                        std::span<const std::string> columns);

[[nodiscard]] nlohmann::json saveForest(std::span<const Tree> trees);

/// Throws unless the data describes whole trees over `columnCount` columns.
[[nodiscard]] std::vector<Tree> loadForest(const nlohmann::json& data, std::size_t columnCount);

} // namespace fraudlens::trees
