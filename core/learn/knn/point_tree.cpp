#include "core/learn/knn/point_tree.h"

#include "core/base/posix/huge_pages.h"
#include "core/learn/common/chunks.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace fraudlens::knn {
namespace {

struct CellCut {
    std::size_t column = 0;
    double value = 0;
};

/// Cuts near the mean of the column in which a few of the rows lie furthest from their mean. That
/// measure, unlike the variance, prefers even splits. The choice affects only the speed.
std::optional<CellCut> cutFromSample(const Space& space, std::span<const Row> rows) {
    constexpr std::size_t largestSample = 64;
    const std::size_t count = std::clamp<std::size_t>(rows.size() / 32, 12, largestSample);
    std::array<Row, largestSample> sample{};
    for (std::size_t i = 0; i < count; ++i) {
        sample[i] = rows[(2 * i + 1) * rows.size() / (2 * count)];
    }
    std::optional<CellCut> best;
    double widest = 0;
    std::array<double, largestSample> offsets{};
    for (std::size_t column = 0; column < space.columns(); ++column) {
        const auto values = space.matrix[column].values.doubles();
        double mean = 0;
        for (std::size_t i = 0; i < count; ++i) {
            offsets[i] = space.scalings[column].between(values[sample[i]], values[sample[0]]);
            mean += offsets[i];
        }
        mean /= count;
        double spread = 0;
        for (std::size_t i = 0; i < count; ++i) {
            spread += std::abs(offsets[i] - mean);
        }
        if (spread <= widest) {
            continue;
        }
        constexpr double none = -std::numeric_limits<double>::infinity();
        double cut = none;
        double top = none;
        for (std::size_t i = 0; i < count; ++i) {
            cut = std::max(cut, offsets[i] <= mean ? values[sample[i]] : none);
            top = std::max(top, values[sample[i]]);
        }
        if (cut > none && cut < top) {
            widest = spread;
            best = {column, cut};
        }
    }
    return best;
}

/// Any cut that leaves rows on both sides, looking at `firstColumn` first.
std::optional<CellCut> anyCut(const Space& space, std::span<const Row> rows,
                              std::size_t firstColumn, const std::stop_token& stop) {
    for (std::size_t step = 0; step < space.columns(); ++step) {
        throwIfStopped(stop);
        const std::size_t column = (firstColumn + step) % space.columns();
        const auto values = space.matrix[column].values.doubles();
        for (const Row row : rows) {
            if (values[row] != values[rows[0]]) {
                return CellCut{column, std::min(values[row], values[rows[0]])};
            }
        }
    }
    return std::nullopt;
}

/// Keeps each side ascending, so that later reads move through the columns in one direction.
std::uint32_t partitionCell(std::span<Row> rows, std::span<Row> scratch,
                            std::span<const double> values, double cut) {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    for (const Row row : rows) {
        const std::uint32_t goesLow = values[row] <= cut ? 1 : 0;
        rows[low] = row;
        scratch[high] = row;
        low += goesLow;
        high += 1 - goesLow;
    }
    std::ranges::copy(scratch.first(high), rows.begin() + low);
    return low;
}

/// Aligned columns load faster, but padding would swamp a leaf of a few points.
std::size_t panelStride(std::size_t points) {
    return points < 2 * vectorFloats ? points
                                     : (points + vectorFloats - 1) / vectorFloats * vectorFloats;
}

} // namespace

PointTree::PointTree(const Space& space, std::vector<Row> rows, const std::stop_token& stop)
    : rows_(std::move(rows)), columns_(space.columns()), boxSize_(2 * space.paddedColumns()) {
    grow(space, stop);
    fillLeaves(space, stop);
    joinBoxes();
}

Panel PointTree::panel(const Node& leaf) const {
    return {panels_.get() + leaf.panel, leaf.points(), panelStride(leaf.points()), columns_};
}

std::uint32_t PointTree::leafOf(std::span<const float> point) const {
    std::uint32_t at = 0;
    while (!nodes_[at].isLeaf()) {
        at = nodes_[at].childNearer(point);
    }
    return at;
}

void PointTree::grow(const Space& space, const std::stop_token& stop) {
    std::vector<Row> scratch(rows_.size());
    nodes_.push_back({.end = static_cast<std::uint32_t>(rows_.size())});
    for (std::uint32_t level = 0; level < nodes_.size();) {
        std::vector<std::uint32_t> lowSizes(nodes_.size() - level);
        forEachChunk(lowSizes.size(), 1, stop, [&](std::size_t i, std::size_t) {
            Node& node = nodes_[level + i];
            if (node.size() <= leafPoints) {
                return;
            }
            const auto rows = std::span(rows_).subspan(node.begin, node.size());
            auto cut = cutFromSample(space, rows);
            cut = cut ? cut : anyCut(space, rows, nodes_[node.parent].column, stop);
            if (cut) {
                node.column = static_cast<std::uint32_t>(cut->column);
                node.cut = static_cast<float>(space.scalings[cut->column](cut->value));
                lowSizes[i] = partitionCell(rows, std::span(scratch).subspan(node.begin),
                                            space.matrix[node.column].values.doubles(), cut->value);
            }
        });
        for (const std::uint32_t lowSize : lowSizes) {
            if (lowSize > 0) {
                nodes_[level].low = static_cast<std::uint32_t>(nodes_.size());
                const Node node = nodes_[level];
                nodes_.push_back({node.begin, node.begin + lowSize, level, node.depth + 1});
                nodes_.push_back({node.begin + lowSize, node.end, level, node.depth + 1});
            }
            ++level;
        }
    }
}

void PointTree::fillLeaves(const Space& space, const std::stop_token& stop) {
    std::vector<std::uint32_t> leaves;
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        if (nodes_[node].isLeaf()) {
            leaves.push_back(node);
        }
    }
    std::ranges::sort(leaves, {}, [&](std::uint32_t leaf) { return nodes_[leaf].begin; });
    std::size_t floats = 0;
    for (const std::uint32_t leaf : leaves) {
        nodes_[leaf].panel = floats;
        floats += panelStride(panelStride(nodes_[leaf].points()) * columns_);
    }
    panels_ = hwy::AllocateAligned<float>(floats + panelOverrun);
    if (!panels_) {
        throw std::bad_alloc();
    }
    preferHugePages(panels_.get(), floats * sizeof(float));
    std::fill_n(panels_.get() + floats, panelOverrun, 0.0F);
    boxes_.resize(nodes_.size() * boxSize_);

    // One column at a time, since a leaf's rows lie scattered and a column fits in the cache.
    forEachChunk(columns_, 1, stop, [&](std::size_t column, std::size_t) {
        const auto values = space.matrix[column].values.doubles();
        const Scaling scaling = space.scalings[column];
        for (const std::uint32_t leaf : leaves) {
            throwIfStopped(stop);
            const Node& node = nodes_[leaf];
            const std::size_t points = node.points();
            const std::size_t stride = panelStride(points);
            float* out = panels_.get() + node.panel + column * stride;
            float low = std::numeric_limits<float>::max();
            float high = -low;
            for (std::size_t i = 0; i < points; ++i) {
                out[i] = static_cast<float>(scaling(values[rows_[node.begin + i]]));
                low = std::min(low, out[i]);
                high = std::max(high, out[i]);
            }
            const bool last = column + 1 == columns_;
            std::fill(out + points,
                      last ? panels_.get() + node.panel + panelStride(stride * columns_)
                           : out + stride,
                      out[0]);
            boxes_[leaf * boxSize_ + column] = low;
            boxes_[leaf * boxSize_ + boxSize_ / 2 + column] = high;
        }
    });
}

void PointTree::joinBoxes() {
    for (std::size_t node = nodes_.size(); node-- > 0;) {
        if (nodes_[node].isLeaf()) {
            continue;
        }
        const float* first = box(nodes_[node].low);
        const float* second = box(nodes_[node].low + 1);
        for (std::size_t i = 0; i < boxSize_; ++i) {
            boxes_[node * boxSize_ + i] =
                i < boxSize_ / 2 ? std::min(first[i], second[i]) : std::max(first[i], second[i]);
        }
    }
}

} // namespace fraudlens::knn
