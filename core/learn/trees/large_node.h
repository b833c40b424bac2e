#pragma once

#include "core/learn/trees/histograms.h"
#include "core/learn/trees/kernels.h"

namespace fraudlens::trees {

/// A row of a small node.
struct NodeRow {
    Row row;
    Tally tally;
};

/// What the large nodes of one tree share.
struct RowOwners {
    const TrainingTable& table;
    std::span<const Draws> draws;
    /// For each row, the id of the large node that holds it, or 0.
    std::vector<std::uint8_t> ids;
    std::stop_token stop;
};

/// A node that is too large to read at every split. It hands its smaller side to a child and lives
/// on as the larger side, so a split costs only as much as the smaller side.
class LargeNode {
public:
    /// No other node that holds rows may have this id.
    LargeNode(RowOwners& owners, std::uint8_t id) : owners_(owners), id_(id) {}

    /// Without histograms, the node and its children are uncounted: they answer by passes over the
    /// table, which is quicker while they hold much of it. No row may then be drawn twice.
    void takeSample(const Histograms* histograms);

    [[nodiscard]] const Histograms& histograms() const { return histograms_; }

    /// Of an uncounted node: its lowest and highest value.
    [[nodiscard]] Extent<double> range(std::size_t feature);

    /// Of an uncounted node, whose rows are `all`.
    [[nodiscard]] AroundBucket around(std::size_t feature, std::size_t bucket, Counts all) const;
    /// The node's values on either side of the cut before `end`.
    [[nodiscard]] Extent<double> neighbours(std::size_t feature, Position end) const;
    /// The node's rows at the positions from `begin` up to `end`.
    [[nodiscard]] Counts count(std::size_t feature, Position begin, Position end) const;
    /// Lists the node's rows in one bucket, for which `out` has room, and gives their number.
    [[nodiscard]] std::size_t listBucket(std::size_t feature, std::size_t bucket,
                                         const RankedRows& out) const;
    [[nodiscard]] std::vector<NodeRow> members();

    /// Moves the rows on one side of the cut before `end`, at most `count`, to `child`. The
    /// histograms stay as they are.
    void moveSide(std::size_t feature, Position end, bool left, std::size_t count,
                  LargeNode& child);
    /// The same for an uncounted node, and exactly `count` rows. Without a child they are given up.
    void moveUncounted(std::size_t feature, Position end, bool left, std::size_t count,
                       LargeNode* child);

    /// After `moveSide`, brings the histograms of this node, the child or both up to date.
    void recount(LargeNode& child, bool forThis, bool forChild);
    /// Gives up the node's rows, which frees its id.
    void release();

private:
    [[nodiscard]] bool holds(Row row) const { return owners_.ids[row] == id_; }
    /// The node's first value from a position on, or its last one before a position.
    [[nodiscard]] double firstFrom(std::size_t feature, std::size_t bucket, Position begin) const;
    [[nodiscard]] double lastBefore(std::size_t feature, std::size_t bucket, Position end) const;
    void movePositions(const SortedColumn& column, Position begin, Position end, LargeNode& child);
    void moveBuckets(std::size_t feature, Extent<std::uint8_t> range, LargeNode& child);
    [[nodiscard]] std::span<Row> rows() { return {rows_.get(), listed_}; }
    void clearList(std::size_t room);
    void refreshList();
    /// A vector pass over all rows of the table costs as much as looking up this many.
    [[nodiscard]] std::size_t passCost() const { return owners_.ids.size() / 48; }

    RowOwners& owners_;
    std::uint8_t id_;
    Histograms histograms_;
    /// While it is uncounted: for each feature, positions between which all its rows lie.
    std::vector<Extent<Position>> spans_;
    std::size_t held_ = 0;
    /// The node's rows, mixed with some that it has since given away. The root starts without any.
    std::unique_ptr<Row[]> rows_;
    std::size_t listed_ = 0;
    std::size_t capacity_ = 0;
};

} // namespace fraudlens::trees
