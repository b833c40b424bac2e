#include "core/learn/knn/search.h"

#include "core/learn/common/chunks.h"

#include <algorithm>

// A query starts in its own leaf and climbs, searching the other child of each ancestor, so near
// rows come first. Queries under one ancestor go together and read each leaf while it is in the
// cache. The positives are finished before the negatives: from then on, a query that holds no
// positive scores 0 and drops out, which most do within a leaf or two.
namespace fraudlens::knn {
namespace {

struct Climber {
    Query* query;
    std::uint32_t node; ///< Everything below it has been searched.
};

/// The search of one class's tree by many queries.
class Climb {
public:
    Climb(const Question& question, const PointTree& tree, bool positive, std::stop_token stop)
        : question_(question), tree_(tree), positive_(positive), stop_(std::move(stop)) {}

    /// Searches each query's own leaf.
    void enter(std::span<Query> queries) {
        for (Query& query : queries) {
            if (isOpen(query)) {
                climbers_.push_back({&query, 0});
            }
        }
        forEachChunk(climbers_.size(), 1024, stop_, [&](std::size_t begin, std::size_t end) {
            for (Climber& climber : std::span(climbers_).subspan(begin, end - begin)) {
                climber.node = tree_.leafOf(climber.query->point());
            }
        });
        std::ranges::sort(climbers_, {}, [&](Climber at) { return tree_[at.node].begin; });
        forEachChunk(climbers_.size(), 256, stop_, [&](std::size_t begin, std::size_t end) {
            searchBelow(std::span(climbers_).subspan(begin, end - begin));
        });
    }

    /// Climbs through the ancestors that hold at most `size` rows.
    void upTo(std::size_t size) {
        for (std::uint32_t depth = tree_.depth(); depth > 0; --depth) {
            std::erase_if(climbers_, [&](Climber climber) { return !isOpen(*climber.query); });
            std::vector<Climber> moving;
            for (Climber& climber : climbers_) {
                const PointTree::Node& node = tree_[climber.node];
                if (node.depth == depth && tree_[node.parent].size() <= size) {
                    moving.push_back({climber.query, tree_.sibling(climber.node)});
                    climber.node = node.parent;
                }
            }
            const std::size_t batch =
                std::clamp<std::size_t>(moving.size() / (std::size_t{2} * threadCount()), 8, 256);
            forEachChunk(moving.size(), batch, stop_, [&](std::size_t begin, std::size_t end) {
                searchBelow(std::span(moving).subspan(begin, end - begin));
            });
        }
    }

    void finish() { upTo(tree_.rows().size()); }

    /// Only once every positive has been offered.
    void dropQueriesWithoutPositives() { dropping_ = true; }

private:
    [[nodiscard]] bool isOpen(const Query& query) const {
        return !dropping_ || query.holdsPositive();
    }

    [[nodiscard]] bool wants(const Query& query, std::uint32_t node) const {
        return isOpen(query) && boxDistance(tree_.box(node), query.point()) <= query.reach();
    }

    /// Searches everything below each visitor's node.
    void searchBelow(std::span<const Climber> visitors) const {
        struct Visit {
            std::uint32_t node;
            std::size_t begin; ///< The queries that reached its parent, in `reached`.
            std::size_t end;
        };
        std::vector<Query*> reached;
        std::vector<Visit> visits;
        for (const Climber& visitor : visitors) {
            if (visits.empty() || visits.back().node != visitor.node) {
                visits.push_back({visitor.node, reached.size(), reached.size()});
            }
            reached.push_back(visitor.query);
            ++visits.back().end;
        }
        while (!visits.empty()) {
            throwIfStopped(stop_);
            const Visit visit = visits.back();
            visits.pop_back();
            const PointTree::Node& node = tree_[visit.node];
            reached.resize(visit.end);
            for (std::size_t i = visit.begin; i < visit.end; ++i) {
                if (Query* query = reached[i]; wants(*query, visit.node)) {
                    reached.push_back(query);
                }
            }
            if (node.isLeaf()) {
                scan(std::span(reached).subspan(visit.end), node);
            } else if (reached.size() > visit.end) {
                const std::uint32_t nearer = node.childNearer(reached[visit.end]->point());
                visits.push_back({tree_.sibling(nearer), visit.end, reached.size()});
                visits.push_back({nearer, visit.end, reached.size()});
            }
        }
    }

    void scan(std::span<Query* const> queries, const PointTree::Node& leaf) const {
        const Panel panel = tree_.panel(leaf);
        std::array<std::array<Hit, PointTree::leafPoints>, scansTogether> hits;
        for (; queries.size() >= scansTogether; queries = queries.subspan(scansTogether)) {
            throwIfStopped(stop_);
            std::array<Scan, scansTogether> scans;
            for (std::size_t at = 0; at < scansTogether; ++at) {
                scans[at] = {queries[at]->point().data(), queries[at]->reach(), hits[at].data()};
            }
            scanPanelTogether(panel, scans);
            for (std::size_t at = 0; at < scansTogether; ++at) {
                offer(*queries[at], leaf, {hits[at].data(), scans[at].next});
            }
        }
        for (Query* query : queries) {
            throwIfStopped(stop_);
            offer(*query, leaf,
                  std::span(hits[0]).first(
                      scanPanel(panel, query->point().data(), query->reach(), hits[0].data())));
        }
    }

    void offer(Query& query, const PointTree::Node& leaf, std::span<const Hit> hits) const {
        if (hits.size() >= 3 * question_.k) {
            query.limit(boundOnKth(hits));
        }
        for (const Hit hit : hits) {
            if (hit.distance <= query.reach()) {
                query.offer(question_, {hit.distance, tree_.rows()[leaf.begin + hit.point],
                                        leaf.copies(), positive_});
            }
        }
    }

    /// The greatest of the minima of k groups. It spares most of the offers in a first leaf.
    [[nodiscard]] float boundOnKth(std::span<const Hit> hits) const {
        float bound = 0;
        for (std::size_t group = 0; group < question_.k; ++group) {
            float least = hits[group].distance;
            for (std::size_t i = group; i < hits.size(); i += question_.k) {
                least = std::min(least, hits[i].distance);
            }
            bound = std::max(bound, least);
        }
        return bound;
    }

    const Question& question_;
    const PointTree& tree_;
    bool positive_;
    std::stop_token stop_;
    bool dropping_ = false;
    std::vector<Climber> climbers_; ///< In the order of the leaves.
};

void scoreSlab(const Question& question, const Index& index, std::span<const Row> rows,
               std::span<double> scores, const std::stop_token& stop) {
    const std::size_t width = question.space.paddedColumns();
    std::vector<float> points(rows.size() * width);
    std::vector<Query> queries(rows.size());
    forEachChunk(rows.size(), 256, stop, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            queries[i].start(question, rows[i], std::span(points).subspan(i * width, width));
        }
    });

    Climb amongNegatives(question, index.negatives()[0], false, stop);
    Climb amongPositives(question, index.positives(), true, stop);
    // Some near negatives first: they narrow the reach within which positives must be found.
    amongNegatives.enter(queries);
    amongNegatives.upTo(index.positives().rows().size() / 16);
    amongPositives.enter(queries);
    amongPositives.finish();
    amongNegatives.dropQueriesWithoutPositives();
    amongNegatives.finish();
    for (const PointTree& tree : index.negatives().subspan(1)) {
        Climb amongMore(question, tree, false, stop);
        amongMore.dropQueriesWithoutPositives();
        amongMore.enter(queries);
        amongMore.finish();
    }

    forEachChunk(rows.size(), 64, stop, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            scores[i] = queries[i].score(question);
        }
    });
}

std::vector<Row> rowsInReach(const PointTree& tree, const Query& query) {
    std::vector<Row> rows;
    std::array<Hit, PointTree::leafPoints> hits;
    for (std::vector<std::uint32_t> open{0}; !open.empty();) {
        const PointTree::Node& node = tree[open.back()];
        const bool inReach = boxDistance(tree.box(open.back()), query.point()) <= query.reach();
        open.pop_back();
        if (inReach && !node.isLeaf()) {
            open.insert(open.end(), {node.low, node.low + 1});
        } else if (inReach) {
            const std::size_t count =
                scanPanel(tree.panel(node), query.point().data(), query.reach(), hits.data());
            for (const Hit hit : std::span(hits).first(count)) {
                const auto equal = tree.rows().subspan(node.begin + hit.point, node.copies());
                rows.insert(rows.end(), equal.begin(), equal.end());
            }
        }
    }
    return rows;
}

} // namespace

std::vector<double> neighbourShares(const Question& question, const Index& index,
                                    std::span<const Row> rows, const std::stop_token& stop) {
    constexpr std::size_t leastSlabBytes = std::size_t{16} << 20U;
    const std::size_t pointBytes = question.space.paddedColumns() * sizeof(float);
    const std::size_t queryBytes =
        sizeof(Query) + pointBytes + (question.k + 1) * sizeof(Query::Candidate);
    // Each slab may read the whole index, so slabs grow with it.
    const std::size_t treeBytes = index.rowCount() * pointBytes;
    const std::size_t slab = std::clamp<std::size_t>(
        std::max(leastSlabBytes, treeBytes / 4) / queryBytes, 1, std::size_t{1} << 19U);

    throwIfStopped(stop);
    std::vector<double> scores(rows.size());
    for (std::size_t begin = 0; begin < rows.size(); begin += slab) {
        const std::size_t count = std::min(slab, rows.size() - begin);
        scoreSlab(question, index, rows.subspan(begin, count),
                  std::span(scores).subspan(begin, count), stop);
    }
    return scores;
}

std::vector<NearRow> nearestRows(const Question& question, const Index& index, Row row) {
    std::vector<float> point(question.space.paddedColumns());
    Query query;
    query.start(question, row, point);
    for (const PointTree& tree : index.trees()) {
        Climb climb(question, tree, &tree == &index.positives(), {});
        climb.enter({&query, 1});
        climb.finish();
    }

    // The query only counts tied rows, so a second look within its final reach names them.
    std::vector<NearRow> near;
    for (const PointTree& tree : index.trees()) {
        for (const Row trained : rowsInReach(tree, query)) {
            near.push_back({trained, &tree == &index.positives(),
                            question.space.distance(question.tested, row, trained)});
        }
    }
    std::ranges::sort(near, {},
                      [](const NearRow& at) { return std::pair(at.squaredDistance, at.row); });
    const double last = near[question.k - 1].squaredDistance;
    std::erase_if(near, [&](const NearRow& at) { return at.squaredDistance > last; });
    return near;
}

} // namespace fraudlens::knn
