#include "core/learn/contract/learner.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

namespace fraudlens {

ChangedScores Model::scoreChanged(const Matrix& matrix, std::span<const ColumnChange> changes,
                                  const std::stop_token& stop) const {
    const std::vector<Row> rows = firstRows(matrix.front().values.size());
    ChangedScores scores(changes.size());
    parallelFor(changes.size(), [&](std::size_t place) {
        Matrix changed;
        changed.reserve(matrix.size());
        for (const MatrixColumn& column : matrix) {
            changed.push_back({.values = column.values, .cache = nullptr});
        }
        for (const auto& [column, other] : changes[place]) {
            changed[column] = other;
        }
        scores[place] = score(changed, rows, stop);
    });
    return scores;
}

std::vector<Reasons> RowByRowModel::explainRows(const Matrix& matrix, std::span<const Row> rows,
                                                const std::stop_token& stop) const {
    std::vector<Reasons> all(rows.size());
    parallelFor(rows.size(), [&](std::size_t place) {
        throwIfStopped(stop);
        all[place] = explainRow(matrix, rows[place]);
    });
    return all;
}

} // namespace fraudlens
