#include "core/base/random.h"
#include "core/learn/common/chunks.h"
#include "core/learn/common/saved.h"
#include "core/learn/common/specs.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <set>

namespace fraudlens {
namespace {

constexpr std::size_t mostIsolationTrees = 2000;
constexpr std::size_t mostIsolationRows = 4096;

/// The mean depth at which one of `rows` rows would be cut off if the tree went on growing.
double expectedDepth(double rows) {
    return rows <= 2 ? rows - 1
                     : 2 * (std::log(rows - 1) + std::numbers::egamma) - 2 * (rows - 1) / rows;
}

std::size_t depthLimit(std::size_t rows) {
    return std::bit_width(rows - 1);
}

/// A leaf sends every row to itself, so a walk of fixed length needs no branch.
struct IsolationNode {
    double cut = std::numeric_limits<double>::infinity(); ///< Greater values go to `low + 1`.
    std::uint32_t column = 0;
    std::uint32_t low = 0;
    std::uint32_t rows = 0;
    std::uint32_t depth = 0;
    double pathLength = 0;
};

/// Level by level, so each cut's children are the next two nodes not yet claimed.
class IsolationTree {
public:
    explicit IsolationTree(std::size_t rows) { append(rows, 0); }

    [[nodiscard]] std::span<const IsolationNode> nodes() const { return nodes_; }

    [[nodiscard]] bool canCut(std::size_t node) const {
        return nodes_[node].rows > 1 && nodes_[node].depth < depthLimit(nodes_[0].rows);
    }

    void cut(std::size_t node, std::size_t column, double value, std::size_t lowRows) {
        nodes_[node].cut = value;
        nodes_[node].column = static_cast<std::uint32_t>(column);
        nodes_[node].low = static_cast<std::uint32_t>(nodes_.size());
        append(lowRows, nodes_[node].depth + 1);
        append(nodes_[node].rows - lowRows, nodes_[node].depth + 1);
    }

    [[nodiscard]] std::uint32_t step(std::uint32_t at, const Matrix& matrix, Row row) const {
        const IsolationNode& node = nodes_[at];
        return node.low + (matrix[node.column].values[row] > node.cut ? 1 : 0);
    }

private:
    void append(std::size_t rows, std::uint32_t depth) {
        nodes_.push_back({.low = static_cast<std::uint32_t>(nodes_.size()),
                          .rows = static_cast<std::uint32_t>(rows),
                          .depth = depth,
                          .pathLength = depth + expectedDepth(rows)});
    }

    std::vector<IsolationNode> nodes_;
};

/// Floyd's method, whose cost does not grow with the rows that are left out.
std::vector<Row> drawDistinct(std::span<const Row> rows, std::size_t count, Random& random) {
    std::set<Row> drawn;
    for (std::size_t last = rows.size() - count; last < rows.size(); ++last) {
        if (!drawn.insert(rows[random.below(last + 1)]).second) {
            drawn.insert(rows[last]);
        }
    }
    return {drawn.begin(), drawn.end()};
}

IsolationTree growIsolationTree(const TrainingView& view, std::size_t sampleRows, Random random,
                                const std::stop_token& stop) {
    std::vector<Row> sample = drawDistinct(view.rows, sampleRows, random);
    std::vector<std::size_t> columns(view.matrix.size());
    std::iota(columns.begin(), columns.end(), 0);
    IsolationTree tree(sample.size());
    std::vector<std::span<Row>> cells{sample};
    for (std::size_t node = 0; node < cells.size(); ++node) {
        throwIfStopped(stop);
        const std::span<Row> rows = cells[node];
        for (std::size_t tried = 0; tree.canCut(node) && tried < columns.size(); ++tried) {
            std::swap(columns[tried], columns[tried + random.below(columns.size() - tried)]);
            const auto valueOf = [&](Row row) { return view.matrix[columns[tried]].values[row]; };
            const auto [least, most] = std::ranges::minmax(rows | std::views::transform(valueOf));
            if (least == most) {
                continue;
            }
            const double drawn = std::lerp(least, most, random.uniform());
            const double cut = drawn < most ? drawn : least;
            const auto high =
                std::ranges::partition(rows, [&](Row row) { return valueOf(row) <= cut; });
            tree.cut(node, columns[tried], cut, rows.size() - high.size());
            cells.push_back(rows.first(rows.size() - high.size()));
            cells.push_back(rows.last(high.size()));
            break;
        }
    }
    return tree;
}

class IsolationModel final : public RowByRowModel {
public:
    explicit IsolationModel(std::vector<IsolationTree> trees) : trees_(std::move(trees)) {}

    [[nodiscard]] std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                            const std::stop_token& stop) const override {
        const double usual = std::max(1.0, expectedDepth(sampleRows())) * trees_.size();
        return scoreInChunks(rows, stop, [&](std::span<const Row> some, std::span<double> scores) {
            std::vector<std::uint32_t> at(some.size());
            for (const IsolationTree& tree : trees_) {
                std::ranges::fill(at, 0);
                for (std::size_t depth = 0; depth < tree.nodes().back().depth; ++depth) {
                    for (std::size_t i = 0; i < some.size(); ++i) {
                        at[i] = tree.step(at[i], matrix, some[i]);
                    }
                }
                for (std::size_t i = 0; i < some.size(); ++i) {
                    scores[i] += tree.nodes()[at[i]].pathLength;
                }
            }
            for (double& length : scores) {
                length = std::exp2(-length / usual);
            }
        });
    }

    /// A cut that leaves the row with an eighth of its company does the work of three even cuts,
    /// and so saves two. A column is credited with the cuts that it saves in an average tree.
    [[nodiscard]] Reasons explainRow(const Matrix& matrix, Row row) const override {
        Reasons reasons{.contributions = std::vector<double>(matrix.size())};
        for (const IsolationTree& tree : trees_) {
            const auto nodes = tree.nodes();
            for (std::uint32_t at = 0; nodes[at].low != at;) {
                const IsolationNode& parent = nodes[at];
                at = tree.step(at, matrix, row);
                const double cutsSaved = std::log2(1.0 * parent.rows / nodes[at].rows) - 1;
                reasons.contributions[parent.column] += cutsSaved / trees_.size();
            }
        }
        return reasons;
    }

    [[nodiscard]] nlohmann::json save() const override {
        auto trees = nlohmann::json::array();
        for (const IsolationTree& tree : trees_) {
            nlohmann::json& cuts = trees.emplace_back(nlohmann::json::array());
            for (std::size_t at = 0; at < tree.nodes().size(); ++at) {
                if (const IsolationNode& node = tree.nodes()[at]; node.low != at) {
                    cuts.push_back({at, node.column, node.cut, tree.nodes()[node.low].rows});
                }
            }
        }
        return {{"rows", sampleRows()}, {"trees", std::move(trees)}};
    }

private:
    [[nodiscard]] std::size_t sampleRows() const { return trees_[0].nodes()[0].rows; }

    std::vector<IsolationTree> trees_;
};

std::unique_ptr<Learner> makeIsolationLearner(const Settings& settings) {
    const auto count = static_cast<std::size_t>(settings.at("trees"));
    const auto rows = static_cast<std::size_t>(settings.at("rows"));
    return learnerFrom(
        [=](const TrainingView& view, std::uint64_t seed, const std::stop_token& stop) {
            if (view.rows.empty()) {
                throw InputError("There are no training rows.");
            }
            std::vector<IsolationTree> trees(count, IsolationTree(1));
            parallelFor(count, [&](std::size_t tree) {
                trees[tree] = growIsolationTree(view, std::min(rows, view.rows.size()),
                                                Random(deriveSeed(seed, tree)), stop);
            });
            return std::make_unique<IsolationModel>(std::move(trees));
        });
}

std::unique_ptr<Model> loadIsolation(const nlohmann::json& data, std::size_t columnCount) {
    const std::size_t rows = saved::index(data.at("rows"), mostIsolationRows + 1);
    saved::require(rows > 0, "the number of rows");
    std::vector<IsolationTree> trees;
    for (const nlohmann::json& cuts : saved::list(data.at("trees"), 1, mostIsolationTrees)) {
        IsolationTree& tree = trees.emplace_back(rows);
        std::size_t firstUncut = 0;
        for (const nlohmann::json& cut : saved::list(cuts, 0, rows)) {
            const std::size_t node = saved::index(saved::list(cut, 4, 4)[0], tree.nodes().size());
            const std::size_t lowRows = saved::index(cut[3], tree.nodes()[node].rows);
            saved::require(node >= firstUncut && tree.canCut(node) && lowRows > 0, "a cut");
            tree.cut(node, saved::index(cut[1], columnCount), saved::number(cut[2]), lowRows);
            firstUncut = node + 1;
        }
    }
    return std::make_unique<IsolationModel>(std::move(trees));
}

} // namespace

ModelSpec isolationSpec() {
    return {.id = "isolation",
            .name = "Isolation forest",
            .description = "Ranks rows by how unusual they are, without seeing any label.",
            .settings = {{.name = "trees",
                          .label = "Trees",
                          .help = "More trees give steadier scores.",
                          .defaultValue = 100,
                          .min = 1,
                          .max = mostIsolationTrees},
                         {.name = "rows",
                          .label = "Rows per tree",
                          .help = "How many rows are drawn for each tree.",
                          .defaultValue = 256,
                          .min = 2,
                          .max = mostIsolationRows}},
            .usesLabels = false,
            .usesWeights = false,
            .makeLearner = makeIsolationLearner,
            .load = loadIsolation};
}

} // namespace fraudlens
