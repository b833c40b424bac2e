#pragma once

#include "core/features/dataset.h"
#include "core/fitting/predictor.h"

namespace fraudlens {

/// A node near the root of a decision tree, with the rows that reach it.
struct TreeBranch {
    std::size_t depth = 0;
    std::size_t parent = 0; ///< Its place in the list; the root is its own.
    std::string answer;     ///< What leads to it: "V17 below -2.7". Empty for the root.
    std::size_t rows = 0;
    std::size_t positives = 0;
    bool goesOn = false; ///< The tree asks more here than is listed.

    [[nodiscard]] std::string text() const {
        return (depth == 0 ? "All training rows" : answer) + (goesOn ? " …" : "");
    }
    [[nodiscard]] std::optional<double> share() const {
        return rows > 0 ? std::optional(static_cast<double>(positives) / rows) : std::nullopt;
    }
};

/// The nodes of a `cart` model down to `depth` questions, each before those under it.
[[nodiscard]] std::vector<TreeBranch> treeTop(const FittedMember& cart, const Dataset& data,
                                              std::span<const Row> rows, std::size_t depth);

} // namespace fraudlens
