#include "core/thresholds/common_scale.h"

#include "core/base/sorting.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <utility>

namespace fraudlens {
namespace {

/// A rising map of scores, by straight lines between knots. 0 and 1 stay.
class ScaleMap {
public:
    ScaleMap() = default;

    /// Takes the score that alerts on some share of `from` to the one that does so on `to`.
    ScaleMap(std::vector<double> from, std::vector<double> to) {
        for (std::vector<double>* scores : {&from, &to}) {
            sortNumbers(*scores);
            std::ranges::reverse(*scores);
        }
        // Alerts lie at the top, so the knots crowd there. The very highest scores are mostly
        // chance.
        constexpr std::size_t firstRank = 8;
        const std::size_t rows = std::min(from.size(), to.size());
        knots_.pop_back();
        for (std::size_t rank = firstRank; rank < rows; rank += rank / 2) {
            const Knot knot{from[rank * from.size() / rows], to[rank * to.size() / rows]};
            if (knot.from > 0 && knot.to > 0 && knot.from < knots_.back().from &&
                knot.to < knots_.back().to) {
                knots_.push_back(knot);
            }
        }
        knots_.push_back({0, 0});
    }

    [[nodiscard]] double operator()(double score) const {
        const auto below = std::ranges::lower_bound(knots_, score, std::greater(), &Knot::from);
        if (knots_.size() == 2 || below == knots_.begin() || below == knots_.end()) {
            return score;
        }
        const Knot& above = *std::prev(below);
        return std::lerp(below->to, above.to, (score - below->from) / (above.from - below->from));
    }

private:
    struct Knot {
        double from = 0;
        double to = 0;
    };

    std::vector<Knot> knots_{{1, 1}, {0, 0}}; ///< Falling.
};

std::vector<double> scoresIn(std::span<const ScoredRow> rows) {
    std::vector<double> scores;
    std::ranges::transform(rows, std::back_inserter(scores), &ScoredRow::score);
    return scores;
}

/// From a window's test rows to the next window's lead-in, where they are the same rows. Both are
/// in the order of their rows.
ScaleMap linkBetween(std::span<const ScoredRow> test, std::span<const ScoredRow> leadIn) {
    std::vector<double> from;
    std::vector<double> to;
    auto same = leadIn.begin();
    for (const ScoredRow& row : test) {
        same = std::find_if(same, leadIn.end(),
                            [&](const ScoredRow& other) { return other.row >= row.row; });
        if (same != leadIn.end() && same->row == row.row) {
            from.push_back(row.score);
            to.push_back(same->score);
        }
    }
    return {std::move(from), std::move(to)};
}

void rescale(std::span<ScoredRow> rows, const ScaleMap& map) {
    for (ScoredRow& row : rows) {
        row.score = map(row.score);
    }
}

} // namespace

void putOnNewestScale(TestedRows& tested) {
    const auto inOrder = [](std::vector<ScoredRow>& rows) {
        const auto place = [](const ScoredRow& row) { return std::pair(row.fold, row.row); };
        if (!std::ranges::is_sorted(rows, {}, place)) {
            std::ranges::sort(rows, {}, place);
        }
    };
    inOrder(tested.ranked);
    for (TestedRows::Fold& fold : tested.folds) {
        inOrder(fold.leadIn.ranked);
    }
    // From the newest back, so that each window is linked to one that is on that scale already.
    for (auto fold = static_cast<std::uint32_t>(tested.folds.size()); fold-- > 0;) {
        TestedRows::Fold& own = tested.folds[fold];
        const std::span<ScoredRow> test(
            std::ranges::equal_range(tested.ranked, fold, {}, &ScoredRow::fold));
        const ScaleMap map = fold + 1 < tested.folds.size()
                                 ? linkBetween(test, tested.folds[fold + 1].leadIn.ranked)
                                 : ScaleMap();
        rescale(test, map);
        rescale(own.leadIn.ranked, map);
        // An inner fit shares no unseen row with its window's, so it goes by its scores or by its
        // rate of alerts. It is the weaker, so both put a threshold too low: the higher counts.
        const ScaleMap byRate(scoresIn(own.inner.ranked), scoresIn(own.leadIn.ranked));
        for (ScoredRow& row : own.inner.ranked) {
            row.score = std::max(map(row.score), byRate(row.score));
        }
    }
}

} // namespace fraudlens
