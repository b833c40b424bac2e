#include "core/learn/knn/changed_shares.h"

#include "core/learn/common/chunks.h"

namespace fraudlens::knn {
namespace {

/// The k nearest rows so far, and those that tie with the last of them.
class Nearest {
public:
    [[nodiscard]] float reach() const { return reach_; }

    void offer(float distance, std::uint32_t rows, bool positive, std::size_t k) {
        auto shell = std::ranges::lower_bound(shells_, distance - tieMargin(distance), {},
                                              &OuterNeighbours::distance);
        if (shell == shells_.end() || shell->distance > distance + tieMargin(distance)) {
            shell = shells_.insert(shell, {distance});
        }
        shell->rows += rows;
        shell->positives += positive ? rows : 0;
        std::size_t held = 0;
        for (std::size_t place = 0; place < shells_.size(); ++place) {
            held += shells_[place].rows;
            if (held >= k) {
                shells_.resize(place + 1);
                reach_ = shells_[place].distance + tieMargin(shells_[place].distance);
            }
        }
    }

    [[nodiscard]] double share(std::size_t k) const {
        double places = k;
        double positives = 0;
        for (const OuterNeighbours& shell : shells_) {
            const double taken = std::min<double>(places, shell.rows);
            positives += taken * shell.positives / shell.rows;
            places -= taken;
        }
        return positives / k;
    }

private:
    struct OuterNeighbours {
        float distance = 0;
        std::uint32_t rows = 0;
        std::uint32_t positives = 0;
    };

    static float tieMargin(float distance) { return 1e-6F * (1 + std::abs(distance)); }

    std::vector<OuterNeighbours> shells_;
    float reach_ = std::numeric_limits<float>::infinity();
};

/// One tested row under each of the changes.
class ChangedQuery {
public:
    ChangedQuery(const Question& question, std::span<const ColumnChange> changes, Row row)
        : k_(question.k), nearest_(changes.size()) {
        const auto scaled = [&](std::size_t column, const MatrixColumn& from) {
            constexpr double largest = 1e15;
            return static_cast<float>(
                std::clamp(question.space.scalings[column](from.values[row]), -largest, largest));
        };
        for (std::size_t column = 0; column < question.space.columns(); ++column) {
            point_.push_back(scaled(column, question.tested[column]));
        }
        for (const ColumnChange& change : changes) {
            for (const auto& [column, other] : change) {
                moves_.push_back({column, point_[column], scaled(column, other)});
            }
            ends_.push_back(moves_.size());
        }
    }

    void meet(const PointTree& tree, const PointTree::Node& leaf, bool positive) {
        const Panel panel = tree.panel(leaf);
        std::array<float, PointTree::leafPoints + panelOverrun> distances;
        std::array<Hit, PointTree::leafPoints> hits;
        panelDistances(panel, point_.data(), distances.data());
        std::size_t begin = 0;
        for (std::size_t change = 0; change < ends_.size(); begin = ends_[change++]) {
            Nearest& near = nearest_[change];
            const std::size_t count = scanMoved(
                panel, distances.data(), std::span(moves_).subspan(begin, ends_[change] - begin),
                near.reach(), hits.data());
            for (const Hit hit : std::span(hits).first(count)) {
                if (hit.distance <= near.reach()) {
                    near.offer(hit.distance, leaf.copies(), positive, k_);
                }
            }
        }
    }

    [[nodiscard]] double share(std::size_t change) const { return nearest_[change].share(k_); }

private:
    std::size_t k_;
    std::vector<float> point_;
    std::vector<Move> moves_;
    std::vector<std::size_t> ends_; ///< Of each change's moves.
    std::vector<Nearest> nearest_;
};

} // namespace

ChangedScores changedShares(const Question& question, const Index& index,
                            std::span<const ColumnChange> changes, const std::stop_token& stop) {
    constexpr std::size_t queriesTogether = 16;
    const std::size_t rows = question.tested.front().values.size();
    ChangedScores scores(changes.size(), std::vector<double>(rows));
    forEachChunk(rows, queriesTogether, stop, [&](std::size_t begin, std::size_t end) {
        std::vector<ChangedQuery> queries;
        for (std::size_t row = begin; row < end; ++row) {
            queries.emplace_back(question, changes, static_cast<Row>(row));
        }
        for (const PointTree& tree : index.trees()) {
            for (const PointTree::Node& node : tree.nodes()) {
                throwIfStopped(stop);
                for (ChangedQuery& query :
                     std::span(queries).first(node.isLeaf() ? end - begin : 0)) {
                    query.meet(tree, node, &tree == &index.positives());
                }
            }
        }
        for (std::size_t change = 0; change < changes.size(); ++change) {
            for (std::size_t row = begin; row < end; ++row) {
                scores[change][row] = queries[row - begin].share(change);
            }
        }
    });
    return scores;
}

} // namespace fraudlens::knn
