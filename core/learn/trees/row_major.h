#pragma once

#include "core/learn/trees/sorted_column.h"

#include <hwy/aligned_allocator.h>

#include <functional>

namespace fraudlens::trees {

/// One cell for each row and feature, with a row's cells side by side. A node's rows lie all over
/// the columns; here each is a cache line or a few.
template <class Cell>
class RowMajor {
public:
    /// Gives one feature's cell for every row, and may use the vector to hold them.
    using Source = std::function<std::span<const Cell>(std::size_t feature, std::vector<Cell>&)>;

    /// Fits that run at the same time on the same columns get the same copy, which goes with the
    /// last of them. A cell's type tells the copies apart.
    [[nodiscard]] static std::shared_ptr<const RowMajor>
    shared(const Matrix& matrix, const Source& source, const std::stop_token& stop);

    [[nodiscard]] std::size_t stride() const { return stride_; }
    [[nodiscard]] const Cell* row(Row row) const { return cells_.get() + row * stride_; }

    /// Copies one feature's cell for the row of each member.
    template <class Members>
    void gather(const Members& members, std::size_t feature, Cell* to) const {
        const Cell* const column = cells_.get() + feature;
        for (const auto& member : members) {
            *to++ = column[member.row * stride_];
        }
    }

    /// g++ drops calls to a function that only prefetches, unless it is inlined first.
    [[gnu::always_inline]] void prefetch(Row row) const {
        for (std::size_t cell = 0; cell < stride_; cell += cellsPerLine) {
            __builtin_prefetch(this->row(row) + cell);
        }
    }

private:
    static constexpr std::size_t cellsPerLine = 64 / sizeof(Cell);

    RowMajor(const Matrix& matrix, const Source& source, const std::stop_token& stop);

    std::size_t stride_;
    hwy::AlignedFreeUniquePtr<Cell[]> cells_;
};

} // namespace fraudlens::trees
