#include "core/learn/trees/large_node.h"

#include <algorithm>

// The loops over rows write every row and advance only for those that count: whether a row belongs
// to a node is a branch that no processor can predict.

namespace fraudlens::trees {

void LargeNode::clearList(std::size_t room) {
    if (capacity_ < room + vectorPadding) {
        capacity_ = room + vectorPadding;
        rows_ = std::make_unique_for_overwrite<Row[]>(capacity_);
    }
    listed_ = 0;
}

void LargeNode::takeSample(const Histograms* histograms) {
    if (histograms != nullptr) {
        histograms_ = *histograms;
    } else {
        spans_.assign(owners_.table.featureCount(), {0, owners_.table.sorted(0).size() - 1});
    }
    owners_.ids.resize(owners_.draws.size());
    held_ = kernels().markDrawn(owners_.draws, id_, owners_.ids.data());
    listed_ = owners_.draws.size();
}

void LargeNode::refreshList() {
    if (listed_ == held_ && rows_) {
        return;
    }
    if (listed_ > passCost()) {
        clearList(held_);
        listed_ = kernels().findRows(owners_.ids, id_, owners_.table.sorted(0).buckets().data(),
                                     {0, bucketCount - 1}, rows_.get());
        return;
    }
    Row* next = rows_.get();
    for (const Row row : rows()) {
        *next = row;
        next += holds(row);
    }
    listed_ = held_;
}

double LargeNode::firstFrom(std::size_t feature, std::size_t bucket, Position begin) const {
    const SortedColumn& column = owners_.table.sorted(feature);
    for (;; ++bucket) {
        if (histograms_.at(feature, bucket).total() == 0) {
            continue;
        }
        if (column.hasOneValue(bucket)) {
            return column.lowest(bucket);
        }
        const Position end = column.start(bucket + 1);
        for (Position at = std::max(begin, column.start(bucket)); at < end; ++at) {
            if (holds(column.rowAt(at))) {
                return owners_.table.values(feature)[column.rowAt(at)];
            }
        }
    }
}

double LargeNode::lastBefore(std::size_t feature, std::size_t bucket, Position end) const {
    const SortedColumn& column = owners_.table.sorted(feature);
    for (;; --bucket) {
        if (histograms_.at(feature, bucket).total() == 0) {
            continue;
        }
        if (column.hasOneValue(bucket)) {
            return column.lowest(bucket);
        }
        const Position begin = column.start(bucket);
        for (Position at = std::min(end, column.start(bucket + 1)); at-- > begin;) {
            if (holds(column.rowAt(at))) {
                return owners_.table.values(feature)[column.rowAt(at)];
            }
        }
    }
}

Extent<double> LargeNode::range(std::size_t feature) {
    const SortedColumn& column = owners_.table.sorted(feature);

    auto& [first, last] = spans_[feature];
    while (!holds(column.rowAt(first))) {
        ++first;
    }
    while (!holds(column.rowAt(last))) {
        --last;
    }
    const std::span<const double> values = owners_.table.values(feature);
    return {values[column.rowAt(first)], values[column.rowAt(last)]};
}

AroundBucket LargeNode::around(std::size_t feature, std::size_t bucket, Counts all) const {

    const SortedColumn& column = owners_.table.sorted(feature);
    const Position first = spans_[feature].lowest;
    const Position last = spans_[feature].highest + 1;
    const Position begin = std::max(first, column.start(bucket));
    const Position end = std::min(last, column.start(bucket + 1));
    if (std::min(end - first, last - begin) > passCost() / 2) {
        return kernels().countAround(owners_.ids, id_, owners_.table.labelBits().data(),
                                     column.buckets().data(), static_cast<std::uint8_t>(bucket));
    }
    const Counts inside = count(feature, begin, end);
    return {begin - first < last - end ? count(feature, first, begin)
                                       : all - inside - count(feature, end, last),
            inside};
}

Extent<double> LargeNode::neighbours(std::size_t feature, Position end) const {
    const SortedColumn& column = owners_.table.sorted(feature);
    return {lastBefore(feature, column.bucketAt(end - 1), end),
            firstFrom(feature, column.bucketAt(end), end)};
}

Counts LargeNode::count(std::size_t feature, Position begin, Position end) const {
    const SortedColumn& column = owners_.table.sorted(feature);
    std::uint32_t total = 0;
    std::uint32_t positives = 0;
    for (Position at = begin; at < end; ++at) {
        const Row row = column.rowAt(at);
        const std::uint32_t draws = owners_.draws[row] * std::uint32_t{holds(row)};
        total += draws >> 1U;
        positives += (draws >> 1U) * (draws & 1U);
    }
    return {total - positives, positives};
}

std::size_t LargeNode::listBucket(std::size_t feature, std::size_t bucket,
                                  const RankedRows& out) const {
    const SortedColumn& column = owners_.table.sorted(feature);
    const Position end = column.start(bucket + 1);
    std::size_t count = 0;
    Position rank = 0;
    for (Position at = column.start(bucket); at < end; ++at) {
        const Row row = column.rowAt(at);
        rank = std::max(rank, at * Position{column.startsValue(at)});
        out.ranks[count] = rank;
        out.tallies[count] = row;
        count += holds(row);
    }
    for (Tally& rowThenTally : std::span(out.tallies, count)) {
        rowThenTally = tallyOf(owners_.draws[rowThenTally]);
    }
    return count;
}

std::vector<NodeRow> LargeNode::members() {
    refreshList();
    std::vector<NodeRow> members(listed_);
    std::ranges::transform(rows(), members.begin(),
                           [&](Row row) { return NodeRow{row, tallyOf(owners_.draws[row])}; });
    return members;
}

void LargeNode::moveSide(std::size_t feature, Position end, bool left, std::size_t count,
                         LargeNode& child) {
    const SortedColumn& column = owners_.table.sorted(feature);
    const Position from = left ? 0 : end;
    const Position to = left ? end : column.size();
    child.clearList(std::min(held_, count));

    // The side's whole buckets, without those at its far end that hold none of the node's rows.
    std::size_t first = left ? 0 : column.bucketAt(end - 1) + 1;
    std::size_t last = left ? column.bucketAt(end) : bucketCount;
    movePositions(column, left ? column.start(last) : from, left ? to : column.start(first), child);
    const auto isEmpty = [&](std::size_t bucket) {
        return histograms_.at(feature, bucket).total() == 0;
    };
    while (first < last && isEmpty(first)) {
        ++first;
    }
    while (first < last && isEmpty(last - 1)) {
        --last;
    }
    if (column.start(last) - column.start(first) <= std::min(held_, passCost())) {
        movePositions(column, column.start(first), column.start(last), child);
    } else {
        moveBuckets(feature,
                    {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(last - 1)}, child);
    }
    child.held_ = child.listed_;
    held_ -= child.held_;
    std::uint8_t* const ids = owners_.ids.data();
    const std::uint8_t id = child.id_;
    for (const Row row : child.rows()) {
        ids[row] = id;
    }
}

void LargeNode::moveUncounted(std::size_t feature, Position end, bool left, std::size_t count,
                              LargeNode* child) {
    const SortedColumn& column = owners_.table.sorted(feature);
    const std::uint8_t newId = child != nullptr ? child->id_ : 0;
    Extent<Position>& span = spans_[feature];
    const Extent<Position> side = left ? Extent{span.lowest, end - 1} : Extent{end, span.highest};
    span = left ? Extent{end, span.highest} : Extent{span.lowest, end - 1};
    held_ -= count;
    if (child != nullptr) {
        child->spans_ = spans_;
        child->spans_[feature] = side;
        child->held_ = count;
        child->listed_ = owners_.ids.size();
    }
    Position from = side.lowest;
    Position to = side.highest + 1;
    if (to - from > passCost() / 2) {
        // Whole buckets go in one pass, which leaves only a part of the cut's own.
        const std::size_t first = left ? 0 : column.bucketAt(end - 1) + 1;
        const std::size_t last = left ? column.bucketAt(end) : bucketCount;
        if (first < last) {
            kernels().moveRows(
                owners_.ids, id_, column.buckets().data(),
                {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(last - 1)}, newId);
        }
        (left ? from : to) = column.start(left ? last : first);
    }
    std::uint8_t* const ids = owners_.ids.data();
    const std::array<std::uint8_t, 2> changes{0, static_cast<std::uint8_t>(id_ ^ newId)};
    for (Position at = from; at < to; ++at) {
        const Row row = column.rowAt(at);
        ids[row] ^= changes[holds(row) ? 1 : 0];
    }
}

void LargeNode::movePositions(const SortedColumn& column, Position begin, Position end,
                              LargeNode& child) {
    Row* next = child.rows_.get() + child.listed_;
#pragma GCC unroll 4
    for (Position at = begin; at < end; ++at) {
        const Row row = column.rowAt(at);
        *next = row;
        next += holds(row);
    }
    child.listed_ = next - child.rows_.get();
}

void LargeNode::moveBuckets(std::size_t feature, Extent<std::uint8_t> range, LargeNode& child) {
    Row* next = child.rows_.get() + child.listed_;
    if (held_ > passCost()) {
        const std::uint8_t* const buckets = owners_.table.sorted(feature).buckets().data();
        child.listed_ += kernels().findRows(owners_.ids, id_, buckets, range, next);
        return;
    }
    refreshList();
    const RowMajor<std::uint8_t>& buckets = owners_.table.bucketsByRow();
    const unsigned width = range.highest - range.lowest;
#pragma GCC unroll 4
    for (const Row row : rows()) {
        *next = row;
        next += static_cast<unsigned>(buckets.row(row)[feature] - range.lowest) <= width;
    }
    child.listed_ = next - child.rows_.get();
}

void LargeNode::recount(LargeNode& child, bool forThis, bool forChild) {
    if (forChild) {
        child.histograms_.clear(owners_.table.featureCount());
        child.histograms_.add(owners_.table, owners_.draws, child.rows(), owners_.stop);
        if (forThis) {
            histograms_.remove(child.histograms_);
        }
    } else if (forThis) {
        histograms_.remove(owners_.table, owners_.draws, child.rows(), owners_.stop);
    }
}

void LargeNode::release() {
    refreshList();
    std::uint8_t* const ids = owners_.ids.data();
    for (const Row row : rows()) {
        ids[row] = 0;
    }
    listed_ = 0;
}

} // namespace fraudlens::trees
