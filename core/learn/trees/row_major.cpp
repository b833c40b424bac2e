#include "core/learn/trees/row_major.h"

#include "core/base/error.h"
#include "core/base/posix/huge_pages.h"

#include <algorithm>
#include <bit>

namespace fraudlens::trees {
namespace {

/// Kept with a matrix's first column, to find the cache that running fits hold for all its columns.
template <class Cell>
struct JointCache {
    struct Sharers {
        std::mutex mutex;
        std::vector<std::weak_ptr<Cache>> columns;
        std::weak_ptr<Cache> cache;
    };
    std::unique_ptr<Sharers> state = std::make_unique<Sharers>();

    [[nodiscard]] std::shared_ptr<Cache> find(const Matrix& matrix) const {
        const std::scoped_lock lock(state->mutex);
        const auto isSame = [](const std::weak_ptr<Cache>& known, const MatrixColumn& column) {
            return known.lock() == column.cache;
        };
        std::shared_ptr<Cache> cache = state->cache.lock();
        if (!cache || !std::ranges::equal(state->columns, matrix, isSame)) {
            cache = std::make_shared<Cache>();
            state->cache = cache;
            state->columns.clear();
            for (const MatrixColumn& column : matrix) {
                state->columns.emplace_back(column.cache);
            }
        }
        return cache;
    }
};

/// Rounds up to a power of two where that is cheap, so that no row straddles more lines than it
/// must.
std::size_t strideFor(std::size_t features) {
    const std::size_t rounded = std::bit_ceil(features);
    return rounded - features <= features / 8 ? rounded : features;
}

} // namespace

template <class Cell>
std::shared_ptr<const RowMajor<Cell>>
RowMajor<Cell>::shared(const Matrix& matrix, const Source& source, const std::stop_token& stop) {
    const std::shared_ptr<Cache> cache =
        matrix[0].cache->get<JointCache<Cell>>([] { return JointCache<Cell>(); }).find(matrix);
    return {cache, &cache->get<RowMajor>([&] { return RowMajor(matrix, source, stop); })};
}

template <class Cell>
RowMajor<Cell>::RowMajor(const Matrix& matrix, const Source& source, const std::stop_token& stop)
    : stride_(strideFor(matrix.size())),
      cells_(hwy::AllocateAligned<Cell>(matrix[0].values.size() * stride_)) {
    if (!cells_) {
        throw std::bad_alloc();
    }
    constexpr std::size_t blockRows = 2048;
    constexpr std::size_t groupSize = 32 / sizeof(Cell);
    const std::size_t rows = matrix[0].values.size();
    preferHugePages(cells_.get(), rows * stride_ * sizeof(Cell));
    std::array<std::vector<Cell>, groupSize> storage;
    std::array<std::span<const Cell>, groupSize> columns;
    for (std::size_t first = 0; first < matrix.size(); first += groupSize) {
        const std::size_t count = std::min(groupSize, matrix.size() - first);
        parallelFor(count, [&](std::size_t at) {
            throwIfStopped(stop);
            columns[at] = source(first + at, storage[at]);
        });
        parallelFor((rows + blockRows - 1) / blockRows, [&](std::size_t block) {
            throwIfStopped(stop);
            const std::size_t end = std::min(rows, (block + 1) * blockRows);
            const std::size_t stride = stride_;
            for (std::size_t at = 0; at < count; ++at) {
                Cell* const to = cells_.get() + first + at;
                const Cell* const from = columns[at].data();
                for (std::size_t row = block * blockRows; row < end; ++row) {
                    to[row * stride] = from[row];
                }
            }
        });
    }
}

template class RowMajor<std::uint8_t>;
template class RowMajor<Position>;
template class RowMajor<double>;

} // namespace fraudlens::trees
