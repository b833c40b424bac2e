// A tree is three flat arrays in depth-first order, left before right: each node's feature (-1 for
// a leaf), each node's cut or score, and each leaf's cover. With no child indices in it, a file
// cannot describe a cycle or a shared node.

#include "core/base/error.h"
#include "core/learn/trees/forest.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace fraudlens::trees {
namespace {

using nlohmann::json;

constexpr std::int64_t leafMark = -1;

/// Whole numbers, as most scores and covers are, need no ".0".
json shortNumber(double value) {
    const bool whole = std::abs(value) < 0x1p53 && value == std::trunc(value);
    return whole ? json(static_cast<std::int64_t>(value)) : json(value);
}

json saveTree(const Tree& tree) {
    json features = json::array();
    json values = json::array();
    json covers = json::array();
    for (std::vector<std::uint32_t> waiting{0}; !waiting.empty();) {
        const std::uint32_t at = waiting.back();
        waiting.pop_back();
        const TreeNode& node = tree.nodes[at];
        features.push_back(node.isLeaf() ? leafMark : std::int64_t{node.feature});
        values.push_back(shortNumber(node.value));
        if (node.isLeaf()) {
            covers.push_back(shortNumber(tree.covers[at]));
        } else {
            waiting.insert(waiting.end(), {node.left + 1, node.left});
        }
    }
    json saved;
    saved["features"] = std::move(features);
    saved["values"] = std::move(values);
    saved["covers"] = std::move(covers);
    return saved;
}

void requireOfTree(bool holds, const char* fault) {
    if (!holds) {
        throw InputError(std::string("A saved tree ") + fault + ".");
    }
}

const json& arrayIn(const json& data, const char* name) {
    const auto found = data.find(name);
    if (found == data.end() || !found->is_array()) {
        throw InputError(std::string("The saved trees lack the list \"") + name + "\".");
    }
    return *found;
}

double finiteNumber(const json& value) {
    requireOfTree(value.is_number() && std::isfinite(value.get<double>()),
                  "holds something other than a finite number");
    return value.get<double>();
}

Tree loadTree(const json& data, std::size_t columnCount) {
    const json& features = arrayIn(data, "features");
    const json& values = arrayIn(data, "values");
    const json& covers = arrayIn(data, "covers");
    requireOfTree(values.size() == features.size() && covers.size() * 2 == features.size() + 1,
                  "has lists whose lengths disagree");
    Tree tree;
    std::vector<std::uint32_t> waiting{0};
    std::size_t leaves = 0;
    for (std::size_t at = 0; at < features.size(); ++at) {
        requireOfTree(!waiting.empty() && leaves < covers.size(), "has nodes after its last leaf");
        const std::uint32_t node = waiting.back();
        waiting.pop_back();
        const double feature = finiteNumber(features[at]);
        const double value = finiteNumber(values[at]);
        if (feature == leafMark) {
            const double cover = finiteNumber(covers[leaves++]);
            requireOfTree(value >= 0 && value <= 1, "has a score outside 0 to 1");
            requireOfTree(cover > 0, "has a leaf that no training row reached");
            tree.nodes[node].value = value;
            tree.covers[node] = cover;
        } else {
            requireOfTree(feature >= 0 && feature < static_cast<double>(columnCount) &&
                              feature == std::trunc(feature),
                          "uses a column that the model does not have");
            const std::uint32_t left =
                tree.branch(node, static_cast<std::uint32_t>(feature), value);
            waiting.insert(waiting.end(), {left + 1, left});
        }
    }
    requireOfTree(waiting.empty(), "ends before its last leaf");
    tree.finish();
    requireOfTree(std::isfinite(tree.covers[0]), "has covers that are too large");
    return tree;
}

} // namespace

json saveForest(std::span<const Tree> trees) {
    json saved;
    for (const Tree& tree : trees) {
        saved["trees"].push_back(saveTree(tree));
    }
    return saved;
}

std::vector<Tree> loadForest(const json& data, std::size_t columnCount) {
    std::vector<Tree> trees;
    for (const json& tree : arrayIn(data, "trees")) {
        trees.push_back(loadTree(tree, columnCount));
    }
    if (trees.empty()) {
        throw InputError("The saved model has no trees.");
    }
    return trees;
}

} // namespace fraudlens::trees
