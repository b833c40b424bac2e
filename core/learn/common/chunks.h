#pragma once

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/row.h"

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

} // namespace fraudlens
