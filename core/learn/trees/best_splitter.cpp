#include "core/base/error.h"
#include "core/learn/trees/cut_search.h"
#include "core/learn/trees/node_splitter.h"

namespace fraudlens::trees {
namespace {

/// Between neighbouring doubles the midpoint may round onto the upper one, which must go right.
double halfway(double lower, double upper) {
    const double middle = lower / 2 + upper / 2;
    return middle >= lower && middle < upper ? middle : lower;
}

class BestSplitter final : public NodeSplitter {
public:
    BestSplitter(const TrainingTable& table, const Ranks& ranks, const std::stop_token& stop)
        : table_(table), allRanks_(ranks), stop_(stop) {}

    std::optional<NodeSplit> splitLarge(LargeNode& node, const Gini& gini,
                                        FeatureDraw& draw) override {
        search_.start(gini);
        std::span<const std::uint32_t> features;
        while (!search_.found()) {
            features = draw.next();
            if (features.empty()) {
                return std::nullopt;
            }
            // The edges of all features come first, as the best of them rules out most buckets.
            scans_.resize(std::max(scans_.size(), features.size()));
            for (std::size_t turn = 0; turn < features.size(); ++turn) {
                scanEdges(node, gini, features[turn], turn);
            }
            for (std::size_t turn = 0; turn < features.size(); ++turn) {
                if (search_.couldWin(scans_[turn].highestBound)) {
                    searchBuckets(node, gini, features[turn], turn);
                }
            }
        }
        const CutSearch::Cut& best = search_.best();
        const std::uint32_t feature = features[best.turn];
        const Position end = startOfValueFrom(table_.sorted(feature), feature, best.end);
        const auto [lower, upper] = node.neighbours(feature, end);
        return NodeSplit{feature, halfway(lower, upper), best.left, end};
    }

    std::optional<NodeSplit> splitSmall(std::span<NodeRow> members, const Gini& gini,
                                        FeatureDraw& draw) override {
        search_.start(gini);
        const RankedRows rows = talliesOf(members);
        std::span<const std::uint32_t> features;
        while (!search_.found()) {
            features = draw.next();
            if (features.empty()) {
                return std::nullopt;
            }
            for (std::size_t turn = 0; turn < features.size(); ++turn) {
                gatherRanks(members, features[turn], rows);
                search_.search(turn, rows, {});
            }
        }
        return partition(members, features[search_.best().turn]);
    }

    void prefetch(std::span<const NodeRow> members) const override {
        for (const NodeRow& member : members.first(allRanks_.byRow ? members.size() : 0)) {
            allRanks_.byRow->prefetch(member.row);
        }
    }

private:
    void scanEdges(const LargeNode& node, const Gini& gini, std::size_t feature, std::size_t turn) {
        BucketScan& scan = scans_[turn];
        const std::size_t used = table_.sorted(feature).usedBuckets();
        Counts sum;
        for (std::size_t bucket = 0; bucket < used; ++bucket) {
            scan.negatives[bucket] = sum.negatives;
            scan.positives[bucket] = sum.positives;
            sum = sum + node.histograms().at(feature, bucket);
        }
        std::fill_n(&scan.negatives[used], vectorPadding, sum.negatives);
        std::fill_n(&scan.positives[used], vectorPadding, sum.positives);
        kernels().scanBuckets(gini, used, scan);
        search_.offer(
            {scan.edgeGain, turn, scan.below(scan.edge), table_.sorted(feature).start(scan.edge)});
    }

    void searchBuckets(LargeNode& node, const Gini& gini, std::size_t feature, std::size_t turn) {
        const SortedColumn& column = table_.sorted(feature);
        const BucketScan& scan = scans_[turn];
        const auto lengthOf = [&](std::size_t bucket) {
            return column.start(bucket + 1) - column.start(bucket);
        };
        open_.clear();
        std::size_t positions = 0;
        for (std::size_t bucket = 0; bucket < column.usedBuckets(); ++bucket) {
            if (search_.couldWin(scan.bounds[bucket]) && !column.hasOneValue(bucket)) {
                open_.push_back(bucket);
                positions += lengthOf(bucket);
            }
        }
        // The sorted order holds all nodes' rows, so the node's own list can be the shorter way.
        if (positions / 4 > gini.node.total()) {
            const std::vector<NodeRow> members = node.members();
            const RankedRows rows = talliesOf(members);
            gatherRanks(members, feature, rows);
            search_.search(turn, rows, {});
            return;
        }
        for (const std::size_t bucket : open_) {
            if (search_.couldWin(scan.bounds[bucket])) {
                throwIfStopped(stop_);
                RankedRows rows{padded(ranks_, lengthOf(bucket)),
                                padded(tallies_, lengthOf(bucket))};
                rows.size = node.listBucket(feature, bucket, rows);
                search_.search(turn, rows, scan.below(bucket));
            }
        }
    }

    /// The first position whose rank is at least `rank`.
    [[nodiscard]] Position startOfValueFrom(const SortedColumn& column, std::size_t feature,
                                            Position rank) const {
        const std::span<const double> values = table_.values(feature);
        return column.startsValue(rank) ? rank : column.endOf(values, values[column.rowAt(rank)]);
    }

    RankedRows talliesOf(std::span<const NodeRow> members) {
        const RankedRows rows{padded(ranks_, members.size()), padded(tallies_, members.size()),
                              members.size()};
        std::ranges::transform(members, rows.tallies, &NodeRow::tally);
        return rows;
    }

    void gatherRanks(std::span<const NodeRow> members, std::size_t feature,
                     const RankedRows& rows) const {
        throwIfStopped(stop_);
        std::ranges::transform(members, rows.ranks,
                               [ranks = allRanks_.of(feature)](NodeRow member) {
                                   return ranks.first[member.row * ranks.second];
                               });
    }

    NodeSplit partition(std::span<NodeRow> members, std::uint32_t feature) const {
        const CutSearch::Cut& best = search_.best();
        // Distances from the cut wrap around, so the nearest rows on its two sides are the
        // extremes.
        std::uint64_t lower = 0;
        std::uint64_t upper = ~lower;
        const auto ranks = allRanks_.of(feature);
        const std::uint32_t end = partitionMembers(members, [&](std::size_t at) {
            const Row row = members[at].row;
            const Position rank = ranks.first[row * ranks.second];
            const std::uint64_t key = std::uint64_t{rank - best.end} << 32U | row;
            lower = std::max(lower, key);
            upper = std::min(upper, key);
            return rank < best.end;
        });
        const std::span<const double> values = table_.values(feature);
        return {feature, halfway(values[static_cast<Row>(lower)], values[static_cast<Row>(upper)]),
                best.left, end};
    }

    const TrainingTable& table_;
    const Ranks& allRanks_;
    const std::stop_token& stop_;
    CutSearch search_;
    std::vector<BucketScan> scans_;
    std::vector<std::size_t> open_;
    std::vector<Position> ranks_;
    std::vector<Tally> tallies_;
};

} // namespace

std::unique_ptr<NodeSplitter> bestSplitter(const TrainingTable& table, const Ranks& ranks,
                                           const std::stop_token& stop) {
    return std::make_unique<BestSplitter>(table, ranks, stop);
}

} // namespace fraudlens::trees
