#include "core/learn/common/chunks.h"
#include "core/learn/trees/forest.h"

#include <array>
#include <numeric>

// A change can move a row's score only where it sends the row the other way at a cut on its own
// path. So the work follows the trees' depth, however many columns there are.

namespace fraudlens::trees {
namespace {

struct ChangedColumn {
    std::uint32_t change = 0;
    std::span<const double> values;
};

/// Some rows, each with its own and its changed values side by side.
class ChangedRows {
public:
    ChangedRows(const Matrix& matrix, std::span<const ChangedColumn> columns, std::size_t changes,
                std::size_t first, std::size_t count)
        : columns_(columns), count_(count), cells_(count * columns.size()), sums_(count),
          shifts_(changes * count), lastTurn_(changes * count), leaves_(count),
          turns_(changes * count + 1), going_(turns_.size()) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            for (std::size_t row = 0; row < count; ++row) {
                cells_[row * columns.size() + column] = {matrix[column].values[first + row],
                                                         columns[column].values[first + row]};
            }
        }
    }

    void add(const Tree& tree) {
        const TreeNode* const nodes = tree.nodes.data();
        const std::size_t width = columns_.size();
        const std::uint32_t mark = ++trees_;
        std::size_t turns = 0;
        std::ranges::fill(leaves_, 0);
        descend(nodes[0].isLeaf() ? 0 : count_, [&](std::uint32_t row) {
            const auto [cut, feature, left] = nodes[leaves_[row]];
            const auto [value, changed] = cells_[row * width + feature];
            const std::uint32_t change = columns_[feature].change;
            const std::uint32_t own = left + static_cast<std::uint32_t>(value > cut);
            const std::uint32_t other = left + static_cast<std::uint32_t>(changed > cut);
            std::uint32_t& last = lastTurn_[change * count_ + row];
            const std::uint32_t now =
                std::max(last, mark * static_cast<std::uint32_t>(own != other));
            turns_[turns] = {row, change, other};
            turns += static_cast<std::size_t>(now != last);
            last = now;
            leaves_[row] = own;
            return !nodes[own].isLeaf();
        });
        descend(turns, [&](std::uint32_t place) {
            Turn& turn = turns_[place];
            if (nodes[turn.node].isLeaf()) {
                return false;
            }
            const auto [cut, feature, left] = nodes[turn.node];
            const auto side = static_cast<std::size_t>(columns_[feature].change == turn.change);
            turn.node =
                left + static_cast<std::uint32_t>(cells_[turn.row * width + feature][side] > cut);
            return !nodes[turn.node].isLeaf();
        });
        for (std::size_t row = 0; row < count_; ++row) {
            sums_[row] += nodes[leaves_[row]].value;
        }
        for (const auto [row, change, node] : std::span(turns_).first(turns)) {
            shifts_[change * count_ + row] += nodes[node].value - nodes[leaves_[row]].value;
        }
    }

    [[nodiscard]] double sum(std::size_t change, std::size_t row) const {
        return sums_[row] + shifts_[change * count_ + row];
    }

private:
    using Cell = std::array<double, 2>;
    /// Where a change leaves the row's own path.
    struct Turn {
        std::uint32_t row = 0;
        std::uint32_t change = 0;
        std::uint32_t node = 0;
    };

    /// Takes `count` walks a step at a time, in turn, so that none waits for its own last step.
    /// `step` says whether its walk goes on.
    template <class PathStep>
    void descend(std::size_t count, const PathStep& step) {
        std::iota(going_.data(), going_.data() + count, 0U);
        while (count > 0) {
            std::size_t kept = 0;
            for (const std::uint32_t walk : std::span(going_).first(count)) {
                going_[kept] = walk;
                kept += static_cast<std::size_t>(step(walk));
            }
            count = kept;
        }
    }

    std::span<const ChangedColumn> columns_;
    std::size_t count_;
    std::vector<Cell> cells_;
    std::vector<double> sums_;
    std::vector<double> shifts_;
    /// For each change and row, the last tree in which it turned.
    std::vector<std::uint32_t> lastTurn_;
    std::vector<std::uint32_t> leaves_;
    std::vector<Turn> turns_;
    std::vector<std::uint32_t> going_;
    std::uint32_t trees_ = 0;
};

} // namespace

ChangedScores scoreChangedForest(std::span<const Tree> trees, const Matrix& matrix,
                                 std::span<const ColumnChange> changes,
                                 const std::stop_token& stop) {
    if (changes.empty()) {
        return {};
    }
    std::vector<ChangedColumn> columns;
    columns.reserve(matrix.size());
    for (const MatrixColumn& column : matrix) {
        columns.push_back({0, column.values.doubles()});
    }
    for (std::uint32_t change = 0; change < changes.size(); ++change) {
        for (const auto& [column, other] : changes[change]) {
            columns[column] = {change, other.values.doubles()};
        }
    }
    const std::size_t rows = matrix.front().values.size();
    ChangedScores scores(changes.size(), std::vector<double>(rows));
    const std::size_t chunk = std::clamp<std::size_t>(32'768 / matrix.size(), 16, 1024);
    forEachChunk(rows, chunk, stop, [&](std::size_t begin, std::size_t end) {
        ChangedRows some(matrix, columns, changes.size(), begin, end - begin);
        for (const Tree& tree : trees) {
            throwIfStopped(stop);
            some.add(tree);
        }
        for (std::size_t change = 0; change < changes.size(); ++change) {
            for (std::size_t row = begin; row < end; ++row) {
                scores[change][row] = some.sum(change, row - begin) / trees.size();
            }
        }
    });
    return scores;
}

} // namespace fraudlens::trees
