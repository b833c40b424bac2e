// With rare positives most rows take the same long path through a tree. So a block of rows goes
// down together as a bit mask, at one vector comparison for several rows. Rows that end up in a
// thin branch join a queue, in which all take one step at a time and none waits for another.

#include "core/base/error.h"
#include "core/learn/trees/forest.h"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learn/trees/forest_scores_simd.cpp"
#include <hwy/foreach_target.h>

#include <functional>
#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fraudlens::trees::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t blockRows = 256;
using RowMask = std::array<std::uint64_t, blockRows / 64>;

HWY_INLINE std::uint64_t bitsAtMost(const double* values, double cut) {
    const hn::CappedTag<double, 8> reals;
    std::uint64_t bits = 0;
    HWY_UNROLL(16)
    for (std::size_t at = 0; at < 64; at += hn::Lanes(reals)) {
        std::array<std::uint8_t, 8> lanes{};
        hn::StoreMaskBits(reals, hn::Le(hn::Load(reals, values + at), hn::Set(reals, cut)),
                          lanes.data());
        bits |= std::uint64_t{lanes[0]} << at;
    }
    return bits;
}

class ChunkScorer {
public:
    ChunkScorer(const Matrix& matrix, std::span<const Row> rows, std::span<double> sums)
        : sums_(sums), stride_((rows.size() + blockRows - 1) / blockRows * blockRows + 8),
          values_(hwy::AllocateAligned<double>(stride_ * matrix.size())), queue_(rows.size()) {
        if (!values_) {
            throw std::bad_alloc();
        }
        double* to = values_.get();
        for (const MatrixColumn& column : matrix) {
            column.values.gather(rows, to, std::identity());
            to = std::fill_n(to + rows.size(), stride_ - rows.size(), 0);
        }
    }

    void add(const Tree& tree) {
        for (std::size_t first = 0; first < sums_.size(); first += blockRows) {
            const std::size_t count = std::min(blockRows, sums_.size() - first);
            RowMask rows{};
            std::fill_n(rows.begin(), count / 64, ~std::uint64_t{0});
            if (count % 64 != 0) {
                rows[count / 64] = (std::uint64_t{1} << (count % 64)) - 1;
            }
            descend(tree.nodes.data(), 0, first, rows, count);
        }
        drainQueue(tree.nodes.data());
    }

private:
    struct Walker {
        std::uint32_t row;
        std::uint32_t node;
    };

    /// Recurses only into the smaller side, so at most eight deep.
    void descend(const TreeNode* nodes, std::uint32_t node, std::size_t first, RowMask rows,
                 std::size_t count) {
        const std::size_t thin = blockRows / hn::Lanes(hn::CappedTag<double, 8>()) / 2;
        while (!nodes[node].isLeaf() && count >= thin) {
            const auto [cut, feature, left] = nodes[node];
            const double* const values = &values_[feature * stride_ + first];
            RowMask other;
            std::size_t leftCount = 0;
            for (std::size_t word = 0; word < rows.size(); ++word) {
                other[word] = rows[word] & bitsAtMost(values + word * 64, cut);
                leftCount += hwy::PopCount(other[word]);
            }
            const bool staysLeft = leftCount * 2 > count;
            const std::size_t otherCount = staysLeft ? count - leftCount : leftCount;
            if (otherCount != 0) {
                for (std::size_t word = 0; word < rows.size(); ++word) {
                    other[word] ^= staysLeft ? rows[word] : 0;
                    rows[word] ^= other[word];
                }
                descend(nodes, left + (staysLeft ? 1 : 0), first, other, otherCount);
                count -= otherCount;
            }
            node = left + (staysLeft ? 0 : 1);
        }
        if (nodes[node].isLeaf() && nodes[node].value == 0) {
            return;
        }
        for (std::size_t word = 0; word < rows.size(); ++word) {
            for (std::uint64_t bits = rows[word]; bits != 0; bits &= bits - 1) {
                const std::size_t row = first + word * 64 + std::countr_zero(bits);
                queue_[queued_++] = {static_cast<std::uint32_t>(row), node};
            }
        }
    }

    void drainQueue(const TreeNode* nodes) {
        // Walkers that reach a leaf collect in `arrived_`.
        arrived_.resize(queue_.size() + 1);
        Walker* arrived = arrived_.data();
        const double* const values = values_.get();
        const std::size_t stride = stride_;
        while (queued_ != 0) {
            Walker* next = queue_.data();
            for (const Walker walker : std::span(queue_).first(queued_)) {
                const auto [cut, feature, left] = nodes[walker.node];
                const std::uint32_t goesRight = values[feature * stride + walker.row] > cut;
                const std::size_t walksOn = left != 0;
                *arrived = walker;
                *next = {walker.row, left + goesRight};
                arrived += 1 - walksOn;
                next += walksOn;
            }
            queued_ = next - queue_.data();
        }
        for (const Walker walker : std::span(arrived_.data(), arrived)) {
            sums_[walker.row] += nodes[walker.node].value;
        }
    }

    std::span<double> sums_;
    std::size_t stride_;
    hwy::AlignedFreeUniquePtr<double[]> values_;
    std::vector<Walker> queue_;
    std::vector<Walker> arrived_;
    std::size_t queued_ = 0;
};

void scoreChunk(std::span<const Tree> trees, const Matrix& matrix, std::span<const Row> rows,
                std::span<double> scores, const std::stop_token& stop) {
    ChunkScorer scorer(matrix, rows, scores);
    for (const Tree& tree : trees) {
        throwIfStopped(stop);
        scorer.add(tree);
    }
    for (double& score : scores) {
        score /= static_cast<double>(trees.size());
    }
}

} // namespace
} // namespace fraudlens::trees::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fraudlens::trees {

HWY_EXPORT(scoreChunk);

std::vector<double> scoreForest(std::span<const Tree> trees, const Matrix& matrix,
                                std::span<const Row> rows, const std::stop_token& stop) {
    // A chunk's values should stay in the second-level cache while all the trees pass.
    const std::size_t chunk = 256 * std::clamp<std::size_t>(256 / matrix.size(), 1, 8);
    std::vector<double> scores(rows.size());
    parallelFor((rows.size() + chunk - 1) / chunk, [&](std::size_t at) {
        throwIfStopped(stop);
        const std::size_t count = std::min(chunk, rows.size() - at * chunk);
        const auto score = HWY_DYNAMIC_DISPATCH(scoreChunk);
        score(trees, matrix, rows.subspan(at * chunk, count),
              std::span(scores).subspan(at * chunk, count), stop);
    });
    return scores;
}

} // namespace fraudlens::trees
#endif
