#pragma once

#include "core/learn/contract/matrix.h"
#include "core/learn/trees/tree.h"

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

namespace fraudlens::trees {

/// Some rows with each value as a byte: the number of its column's cuts that lie below it.
struct Binned {
    /// The spare bytes at the end of each column, for vector loads.
    static constexpr std::size_t padding = 64;

    std::vector<std::vector<std::uint8_t>> columns;
    std::vector<std::uint8_t> labels;

    [[nodiscard]] std::size_t rows() const { return labels.size(); }
    [[nodiscard]] Binned take(std::span<const Row> places) const;
};

inline constexpr std::size_t mostCuts = 255;
/// Up to `mostCuts` for each column, ascending.
using Cuts = std::vector<std::vector<double>>;

/// Without labels. A column with no cuts stays empty.
[[nodiscard]] Binned binRows(const Matrix& matrix, std::span<const Row> rows, const Cuts& cuts,
                             const std::stop_token& stop);

/// A tree as the order in which it grew: each fork moves some of a leaf's rows to a new leaf.
struct LeafTree {
    struct Fork {
        std::uint32_t column = 0;
        std::uint8_t leaf = 0;
        std::uint8_t bin = 0; ///< The rows above it move.
    };

    std::vector<Fork> forks;
    std::vector<double> values;
    std::vector<double> covers;

    /// Adds its value to the margins of the rows from `first` on.
    void addTo(std::span<double> margins, const Binned& binned, std::size_t first) const;
    [[nodiscard]] Tree withCuts(const Cuts& cuts) const;
};

/// Adds the trees to each row's margin, on the worker threads.
void addTrees(std::span<const LeafTree> trees, const Binned& binned, std::span<double> margins,
              const std::stop_token& stop);

/// Small trees with few different cuts, which score bytes several times as quickly as numbers.
class BinnedForest {
public:
    /// Nothing if the trees are too large, or cut a column in too many places.
    [[nodiscard]] static std::optional<BinnedForest> of(std::span<const Tree> forest);

    /// Exactly as `scoreForest`.
    [[nodiscard]] std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                            const std::stop_token& stop) const;

private:
    Cuts cuts_;
    std::vector<LeafTree> trees_;
};

} // namespace fraudlens::trees
