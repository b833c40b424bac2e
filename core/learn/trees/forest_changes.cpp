#include "core/learn/common/chunks.h"
#include "core/learn/trees/forest.h"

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
          shifts_(changes * count), lastWalk_(changes) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            for (std::size_t row = 0; row < count; ++row) {
                cells_[row * columns.size() + column] = {matrix[column].values[first + row],
                                                         columns[column].values[first + row]};
            }
        }
    }

    void add(const Tree& tree) {
        const Node* const nodes = tree.nodes.data();
        turns_.resize(std::max(turns_.size(), tree.nodes.size()));
        for (std::size_t row = 0; row < count_; ++row) {
            const Cell* const cells = &cells_[row * columns_.size()];
            Turn* last = turns_.data();
            std::uint32_t at = 0;
            while (!nodes[at].isLeaf()) {
                const auto [cut, feature, left] = nodes[at];
                const std::uint32_t other = left + (cells[feature][1] > cut ? 1 : 0);
                at = left + (cells[feature][0] > cut ? 1 : 0);
                *last = {columns_[feature].change, other};
                last += other != at ? 1 : 0;
            }
            sums_[row] += nodes[at].value;
            ++walk_;
            for (const Turn turn : std::span(turns_.data(), last)) {
                if (std::exchange(lastWalk_[turn.change], walk_) != walk_) {
                    shifts_[turn.change * count_ + row] +=
                        leafAfter(turn, nodes, cells) - nodes[at].value;
                }
            }
        }
    }

    [[nodiscard]] double sum(std::size_t change, std::size_t row) const {
        return sums_[row] + shifts_[change * count_ + row];
    }

private:
    using Cell = std::array<double, 2>;
    /// Where a change leaves the row's own path.
    struct Turn {
        std::uint32_t change = 0;
        std::uint32_t node = 0;
    };

    [[nodiscard]] double leafAfter(Turn turn, const Node* nodes, const Cell* cells) const {
        while (!nodes[turn.node].isLeaf()) {
            const auto [cut, feature, left] = nodes[turn.node];
            const double value = cells[feature][columns_[feature].change == turn.change ? 1 : 0];
            turn.node = left + (value > cut ? 1 : 0);
        }
        return nodes[turn.node].value;
    }

    std::span<const ChangedColumn> columns_;
    std::size_t count_;
    std::vector<Cell> cells_;
    std::vector<double> sums_;
    std::vector<double> shifts_;
    std::vector<std::size_t> lastWalk_;
    std::vector<Turn> turns_;
    std::size_t walk_ = 0;
};

} // namespace

ChangedScores scoreChangedForest(std::span<const Tree> trees, const Matrix& matrix,
                                 std::span<const ColumnChange> changes,
                                 const std::stop_token& stop) {
    std::vector<ChangedColumn> columns;
    columns.reserve(matrix.size());
    for (const MatrixColumn& column : matrix) {
        columns.push_back({0, column.values});
    }
    for (std::uint32_t change = 0; change < changes.size(); ++change) {
        for (const auto& [column, other] : changes[change]) {
            columns[column] = {change, other.values};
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
