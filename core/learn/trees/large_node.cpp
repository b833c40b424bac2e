#include "core/learn/trees/large_node.h"

#include <algorithm>

// The loops over rows write every row and advance only for those that count: whether a row belongs
// to a node is a branch that no processor can predict.

namespace fraudlens::trees {

void LargeNode::reserve(std::size_t rows) {
    if (capacity_ <= rows) {
        capacity_ = rows + 1;
        rows_ = std::make_unique_for_overwrite<Row[]>(capacity_);
    }
    listed_ = 0;
}

void LargeNode::takeSample(const Histograms& histograms) {
    histograms_ = histograms;
    const std::span<const Draws> draws = owners_.draws;
    reserve(draws.size());
    owners_.ids.resize(draws.size());
    std::uint8_t* const ids = owners_.ids.data();
    Row* next = rows_.get();
    const std::uint8_t id = id_;
    for (Row row = 0; row < draws.size(); ++row) {
        const bool drawn = draws[row] > 1;
        ids[row] = id * drawn;
        *next = row;
        next += drawn;
    }
    listed_ = next - rows_.get();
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

Range<double> LargeNode::range(std::size_t feature) const {
    return {firstFrom(feature, 0, 0),
            lastBefore(feature, bucketCount - 1, owners_.table.sorted(feature).size())};
}

Range<double> LargeNode::neighbours(std::size_t feature, Position end) const {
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

void LargeNode::list(std::vector<Member>& members) {
    Row* next = rows_.get();
    for (const Row row : rows()) {
        *next = row;
        next += holds(row);
    }
    listed_ = next - rows_.get();
    members.resize(listed_);
    std::ranges::transform(rows(), members.begin(),
                           [&](Row row) { return Member{row, tallyOf(owners_.draws[row])}; });
}

void LargeNode::moveSide(std::size_t feature, Position end, bool left, LargeNode& child) {
    const SortedColumn& column = owners_.table.sorted(feature);
    const Position from = left ? 0 : end;
    const Position to = left ? end : column.size();
    child.reserve(listed_);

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
    if (column.start(last) - column.start(first) < listed_) {
        movePositions(column, column.start(first), column.start(last), child);
    } else {
        moveBuckets(column, first, last, child);
    }
    std::uint8_t* const ids = owners_.ids.data();
    const std::uint8_t id = child.id_;
    for (const Row row : child.rows()) {
        ids[row] = id;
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

void LargeNode::moveBuckets(const SortedColumn& column, std::size_t begin, std::size_t end,
                            LargeNode& child) {
    const std::span<const std::uint8_t> buckets = column.buckets();
    Row* moved = child.rows_.get() + child.listed_;
    Row* kept = rows_.get();
    for (const Row row : rows()) {
        const std::size_t held = holds(row);
        const std::size_t moves = held & std::size_t{buckets[row] - begin < end - begin};
        *moved = row;
        *kept = row;
        moved += moves;
        kept += held - moves;
    }
    child.listed_ = moved - child.rows_.get();
    listed_ = kept - rows_.get();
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
    std::uint8_t* const ids = owners_.ids.data();
    // Rows that were given away have been released already.
    for (const Row row : rows()) {
        ids[row] = 0;
    }
    listed_ = 0;
}

} // namespace fraudlens::trees
