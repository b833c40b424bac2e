#include "core/learn/contract/sql_terms.h"
#include "core/learn/trees/forest.h"

#include <fmt/format.h>

namespace fraudlens::trees {
namespace {

/// The larger side goes on in the same CASE, so that nesting grows only with the logarithm of the
/// nodes.
void writeBranch(const Tree& tree, std::span<const std::size_t> sizes, std::uint32_t at,
                 std::span<const std::string> columns, std::string& text) {
    const bool leaf = tree.nodes[at].isLeaf();
    text += leaf ? "" : "CASE";
    while (!tree.nodes[at].isLeaf()) {
        const auto [cut, feature, left] = tree.nodes[at];
        const bool leftIsSmall = sizes[left] <= sizes[left + 1];
        text += fmt::format(" WHEN {} {} {} THEN ", columns[feature], leftIsSmall ? "<=" : ">",
                            sql::number(cut));
        writeBranch(tree, sizes, leftIsSmall ? left : left + 1, columns, text);
        at = leftIsSmall ? left + 1 : left;
    }
    const std::string value = sql::number(tree.nodes[at].value);
    text += leaf ? value : " ELSE " + value + " END";
}

} // namespace

std::string forestFormula(std::span<const Tree> trees, std::span<const std::string> columns) {
    std::vector<std::string> terms;
    for (const Tree& tree : trees) {
        std::vector<std::size_t> sizes(tree.nodes.size(), 1);
        for (std::size_t node = sizes.size(); node-- > 0;) {
            if (const std::uint32_t left = tree.nodes[node].left; left != 0) {
                sizes[node] += sizes[left] + sizes[left + 1];
            }
        }
        writeBranch(tree, sizes, 0, columns, terms.emplace_back());
    }
    return fmt::format("({} / {})", sql::sum(terms), sql::number(trees.size()));
}

} // namespace fraudlens::trees
