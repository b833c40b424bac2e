#include "core/learn/trees/leaf_tree.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/learn/common/chunks.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace fraudlens::trees {
namespace {

/// Whole numbers that never fall as the values rise. A float's have fewer unused exponents around
/// 0.
std::int64_t orderOf(double value) {
    const auto bits = std::bit_cast<std::int32_t>(static_cast<float>(value) + 0.0F);
    return bits ^ ((bits >> 31) & std::numeric_limits<std::int32_t>::max());
}

/// A value's leading bits name a slot, which knows the cuts below it. That leaves few to compare.
std::vector<std::uint8_t> binsOf(const NumberArray& values, std::span<const Row> rows,
                                 std::span<const double> cuts) {
    const std::size_t slots = std::bit_floor(std::clamp<std::size_t>(rows.size() / 2, 16, 16'384));
    const std::int64_t low = orderOf(cuts.front());
    const std::int64_t high = orderOf(cuts.back());
    const auto shift = std::bit_width(static_cast<std::uint64_t>(high - low) / slots);
    const auto slotOf = [=](double value) {
        return static_cast<std::size_t>(std::min(std::max(orderOf(value), low), high) - low) >>
               shift;
    };
    std::vector<std::uint8_t> cutsBelow(slots);
    std::size_t filled = 0;
    for (std::size_t place = 0; place < cuts.size(); ++place) {
        for (const std::size_t own = slotOf(cuts[place]); filled <= own; ++filled) {
            cutsBelow[filled] = static_cast<std::uint8_t>(place);
        }
    }
    std::array<double, mostCuts + 1> padded{};
    padded.fill(std::numeric_limits<double>::infinity());
    std::ranges::copy(cuts, padded.begin());

    std::vector<std::uint8_t> bins(rows.size() + Binned::padding);
    const std::uint8_t* const below = cutsBelow.data();
    values.gather(rows, bins.data(), [&padded, below, slotOf](double value) {
        std::size_t bin = below[slotOf(value)];
        // The first steps take no branch, and are nearly always enough.
        bin += static_cast<std::size_t>(padded[bin] < value);
        bin += static_cast<std::size_t>(padded[bin] < value);
        while (padded[bin] < value) {
            ++bin;
        }
        return static_cast<std::uint8_t>(bin);
    });
    return bins;
}

} // namespace

Binned Binned::take(std::span<const Row> places) const {
    const bool consecutive = isRange(places);
    const auto gather = [&](const std::vector<std::uint8_t>& from) {
        if (from.empty()) {
            return from;
        }
        std::vector<std::uint8_t> to(places.size() + padding);
        if (consecutive) {
            std::copy_n(&from[places.front()], places.size(), to.begin());
        } else {
            std::ranges::transform(places, to.begin(),
                                   [bytes = from.data()](Row place) { return bytes[place]; });
        }
        return to;
    };
    Binned taken{.labels = gather(labels)};
    taken.labels.resize(places.size());
    std::ranges::transform(columns, std::back_inserter(taken.columns), gather);
    return taken;
}

Binned binRows(const Matrix& matrix, std::span<const Row> rows, const Cuts& cuts,
               const std::stop_token& stop) {
    Binned binned{std::vector<std::vector<std::uint8_t>>(cuts.size()), {}};
    parallelFor(cuts.size(), [&](std::size_t column) {
        throwIfStopped(stop);
        if (!cuts[column].empty()) {
            binned.columns[column] = binsOf(matrix[column].values, rows, cuts[column]);
        }
    });
    return binned;
}

Tree LeafTree::withCuts(const Cuts& cuts) const {
    Tree tree;
    std::vector<std::uint32_t> nodeOfLeaf{0};
    for (const auto [column, leaf, bin] : forks) {
        nodeOfLeaf[leaf] = tree.branch(nodeOfLeaf[leaf], column, cuts[column][bin]);
        nodeOfLeaf.push_back(nodeOfLeaf[leaf] + 1);
    }
    for (std::size_t leaf = 0; leaf < values.size(); ++leaf) {
        tree.nodes[nodeOfLeaf[leaf]].value = values[leaf];
        tree.covers[nodeOfLeaf[leaf]] = covers[leaf];
    }
    tree.finish();
    return tree;
}

void addTrees(std::span<const LeafTree> trees, const Binned& binned, std::span<double> margins,
              const std::stop_token& stop) {
    constexpr std::size_t rowsTogether = 2048;
    forEachChunk(margins.size(), rowsTogether, stop, [&](std::size_t begin, std::size_t end) {
        for (const LeafTree& tree : trees) {
            tree.addTo(margins.subspan(begin, end - begin), binned, begin);
        }
    });
}

std::optional<BinnedForest> BinnedForest::of(std::span<const Tree> forest) {
    constexpr std::size_t mostNodes = 127;
    BinnedForest binned;
    Cuts& cuts = binned.cuts_;
    for (const Tree& tree : forest) {
        if (tree.nodes.size() > mostNodes) {
            return std::nullopt;
        }
        for (const TreeNode& node : tree.nodes) {
            if (!node.isLeaf()) {
                cuts.resize(std::max<std::size_t>(cuts.size(), node.feature + 1));
                cuts[node.feature].push_back(node.value);
            }
        }
    }
    for (std::vector<double>& own : cuts) {
        std::ranges::sort(own);
        own.erase(std::ranges::unique(own).begin(), own.end());
        if (own.size() > mostCuts) {
            return std::nullopt;
        }
    }
    for (const Tree& tree : forest) {
        LeafTree& made = binned.trees_.emplace_back(LeafTree{.values = {0}});
        std::vector<std::uint8_t> leafOfNode(tree.nodes.size());
        for (std::size_t place = 0; place < tree.nodes.size(); ++place) {
            const TreeNode& node = tree.nodes[place];
            if (node.isLeaf()) {
                made.values[leafOfNode[place]] = node.value;
                continue;
            }
            const std::vector<double>& own = cuts[node.feature];
            made.forks.push_back({node.feature, leafOfNode[place],
                                  static_cast<std::uint8_t>(
                                      std::ranges::lower_bound(own, node.value) - own.begin())});
            leafOfNode[node.left] = leafOfNode[place];
            leafOfNode[node.left + 1] = static_cast<std::uint8_t>(made.values.size());
            made.values.push_back(0);
        }
    }
    return binned;
}

std::vector<double> BinnedForest::score(const Matrix& matrix, std::span<const Row> rows,
                                        const std::stop_token& stop) const {
    constexpr std::size_t rowsBinnedTogether = 65'536;
    std::vector<double> scores(rows.size());
    forEachChunk(rows.size(), rowsBinnedTogether, stop, [&](std::size_t begin, std::size_t end) {
        const std::span own = std::span(scores).subspan(begin, end - begin);
        addTrees(trees_, binRows(matrix, rows.subspan(begin, own.size()), cuts_, stop), own, stop);
        for (double& score : own) {
            score /= static_cast<double>(trees_.size());
        }
    });
    return scores;
}

} // namespace fraudlens::trees
