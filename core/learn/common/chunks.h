#pragma once

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/row.h"
#include "core/learn/contract/learner.h"

#include <algorithm>
#include <span>
#include <vector>

namespace fraudlens {

/// Calls `body(begin, end)` on the worker threads for each run of `size` items, until a stop.
template <class Body>
void forEachChunk(std::size_t count, std::size_t size, const std::stop_token& stop,
                  const Body& body) {
    throwIfStopped(stop);
    parallelFor((count + size - 1) / size, [&](std::size_t chunk) {
        throwIfStopped(stop);
        body(chunk * size, std::min(count, (chunk + 1) * size));
    });
}

/// Calls `body(someRows, theirScores)` for runs of rows. The scores start at 0.
template <class Body>
[[nodiscard]] std::vector<double> scoreInChunks(std::span<const Row> rows,
                                                const std::stop_token& stop, const Body& body) {
    constexpr std::size_t chunkRows = 512;
    std::vector<double> scores(rows.size());
    forEachChunk(rows.size(), chunkRows, stop, [&](std::size_t begin, std::size_t end) {
        body(rows.subspan(begin, end - begin), std::span(scores).subspan(begin, end - begin));
    });
    return scores;
}

/// `Model::scoreChanged` for a score that is `finish` of a sum of `termOf(column, value)`.
template <class TermOf, class Finish>
[[nodiscard]] ChangedScores
scoreChangedSum(const Matrix& matrix, std::span<const ColumnChange> changes,
                const std::stop_token& stop, const TermOf& termOf, const Finish& finish) {
    std::vector<double> sums(matrix.front().values.size());
    for (std::size_t column = 0; column < matrix.size(); ++column) {
        std::ranges::transform(
            sums, matrix[column].values, sums.begin(),
            [&](double sum, double value) { return sum + termOf(column, value); });
    }
    ChangedScores scores(changes.size(), sums);
    forEachChunk(changes.size(), 1, stop, [&](std::size_t change, std::size_t) {
        std::vector<double>& own = scores[change];
        for (const auto& [column, other] : changes[change]) {
            for (std::size_t row = 0; row < own.size(); ++row) {
                own[row] +=
                    termOf(column, other.values[row]) - termOf(column, matrix[column].values[row]);
            }
        }
        std::ranges::transform(own, own.begin(), finish);
    });
    return scores;
}

} // namespace fraudlens
