#include "core/explain/tree_top.h"

#include "core/learn/rules/phrases.h"
#include "core/learn/rules/round_cuts.h"
#include "core/learn/trees/tree_specs.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fraudlens {
namespace {

class TreeWalk {
public:
    TreeWalk(const FittedMember& cart, const Dataset& data, std::size_t depth)
        : tree_(treesOf(*cart.model).front()), inputs_(*cart.encoding),
          matrix_(encode(inputs_, data.features)), data_(data), depth_(depth) {}

    /// Lists a node and those under it. Their rows are put in another order.
    void add(const trees::TreeNode& node, TreeBranch branch, std::span<Row> rows) {
        // Counted afresh, since balancing changes the rows that the tree itself counted.
        branch.rows = rows.size();
        branch.positives = std::ranges::count(rows, 1, [&](Row row) { return data_.labels[row]; });
        branch.goesOn = !node.isLeaf() && branch.depth == depth_;
        const std::size_t place = branches.size();
        branches.push_back(branch);
        if (node.isLeaf() || branch.goesOn) {
            return;
        }
        const NumberArray& values = matrix_[node.feature].values;
        const std::span<Row> right =
            std::ranges::partition(rows, [&](Row row) { return values[row] <= node.value; });
        const std::span<Row> left = rows.first(rows.size() - right.size());
        const double cut = shownCut(node, left, right);
        for (const bool below : {true, false}) {
            add(tree_.nodes[below ? node.left : node.left + 1],
                {.depth = branch.depth + 1,
                 .parent = place,
                 .answer = rules::phraseOf({node.feature, below, cut}, inputs_)},
                below ? left : right);
        }
    }

    std::vector<TreeBranch> branches;

private:
    /// The roundest number that the left rows are below, and the right ones are not.
    [[nodiscard]] double shownCut(const trees::TreeNode& node, std::span<const Row> left,
                                  std::span<const Row> right) const {
        if (left.empty() || right.empty() || inputs_[node.feature].kind != InputKind::Value) {
            return std::nextafter(node.value, std::numeric_limits<double>::infinity());
        }
        const auto valueOf = [&](Row row) { return matrix_[node.feature].values[row]; };
        return rules::roundestBetween(valueOf(std::ranges::max(left, {}, valueOf)),
                                      valueOf(std::ranges::min(right, {}, valueOf)))
            .value;
    }

    const trees::Tree& tree_;
    const Encoding& inputs_;
    Matrix matrix_;
    const Dataset& data_;
    std::size_t depth_;
};

} // namespace

std::vector<TreeBranch> treeTop(const FittedMember& cart, const Dataset& data,
                                std::span<const Row> rows, std::size_t depth) {
    std::vector<Row> reaching(rows.begin(), rows.end());
    TreeWalk walk(cart, data, depth);
    walk.add(treesOf(*cart.model).front().nodes.front(), {}, reaching);
    return std::move(walk.branches);
}

} // namespace fraudlens
