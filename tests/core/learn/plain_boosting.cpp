#include "tests/core/learn/plain_boosting.h"

#include "core/base/random.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace fraudlens::test {
namespace {

struct Derivatives {
    double gradient = 0;
    double curvature = 0;

    [[nodiscard]] double newtonStep() const { return -gradient / (curvature + 1.5); }
    [[nodiscard]] double worth() const { return -gradient * newtonStep(); }
};

struct PlainLeaf {
    std::vector<Row> rows; ///< Every row that reaches it, drawn or not.
    double gain = 0;
    std::size_t column = 0;
    double cut = 0;
};

class PlainBooster {
public:
    PlainBooster(const Example& example, std::uint64_t seed) : example_(example), random_(seed) {
        std::array<double, 2> weights{};
        for (const Row row : example.train) {
            weights[example.labels[row]] += example.classWeights[example.labels[row]];
        }
        margins_.assign(example.labels.size(), std::log(weights[1] / weights[0]));
    }

    void startRound() { std::ignore = random_.uniform(); }

    void addTree(std::size_t mostLeaves, double rate) {
        drawRowsAndColumns();
        std::vector<PlainLeaf> leaves{{firstRows(margins_.size())}};
        findCut(leaves[0]);
        while (leaves.size() < mostLeaves) {
            PlainLeaf& parent = *std::ranges::max_element(leaves, {}, &PlainLeaf::gain);
            if (parent.gain <= 0) {
                break;
            }
            auto [low, high] = sides(parent.rows, parent.column, parent.cut);
            if (leaves.size() + 1 < mostLeaves) {
                const bool lowIsSmaller = drawnAmong(low.rows) < drawnAmong(high.rows);
                findCut(lowIsSmaller ? low : high);
                findCut(lowIsSmaller ? high : low);
            }
            parent = low;
            leaves.push_back(high);
        }
        for (const PlainLeaf& leaf : leaves) {
            const double step = rate * std::clamp(sumOf(leaf.rows).newtonStep(), -3.0, 3.0);
            for (const Row row : leaf.rows) {
                margins_[row] += step;
            }
        }
    }

    [[nodiscard]] double scoreOf(Row row) const { return 1 / (1 + std::exp(-margins_[row])); }

private:
    void drawRowsAndColumns() {
        drawn_.assign(margins_.size(), std::nullopt);
        for (const Row row : example_.train) {
            const double weight = example_.classWeights[example_.labels[row]];
            const double score = scoreOf(row);
            if (random_.uniform() < 0.7) {
                drawn_[row] = {weight * (score - example_.labels[row]),
                               weight * score * (1 - score)};
            }
        }
        // A table of up to eight columns keeps them all.
        columns_ = firstRows(example_.matrix.size());
        random_.shuffle(columns_);
    }

    [[nodiscard]] std::ptrdiff_t drawnAmong(std::span<const Row> rows) const {
        return std::ranges::count_if(rows, [&](Row row) { return drawn_[row].has_value(); });
    }

    [[nodiscard]] Derivatives sumOf(std::span<const Row> rows) const {
        Derivatives sum;
        for (const Row row : rows) {
            if (drawn_[row]) {
                sum.gradient += drawn_[row]->gradient;
                sum.curvature += drawn_[row]->curvature;
            }
        }
        return sum;
    }

    [[nodiscard]] std::pair<PlainLeaf, PlainLeaf> sides(std::span<const Row> rows,
                                                        std::size_t column, double cut) const {
        std::pair<PlainLeaf, PlainLeaf> both;
        for (const Row row : rows) {
            (example_.matrix[column].values[row] <= cut ? both.first : both.second)
                .rows.push_back(row);
        }
        return both;
    }

    [[nodiscard]] std::vector<double> cutsOf(std::size_t column) const {
        std::set<double> values;
        for (const Row row : example_.train) {
            values.insert(example_.matrix[column].values[row]);
        }
        std::vector<double> cuts;
        for (auto value = values.begin(); std::next(value) != values.end(); ++value) {
            cuts.push_back(std::midpoint(*value, *std::next(value)));
        }
        return cuts;
    }

    /// Among one column for certain, and each other with a chance of a half.
    void findCut(PlainLeaf& leaf) {
        const std::size_t certain = random_.below(columns_.size());
        for (std::size_t place = 0; place < columns_.size(); ++place) {
            if (place != certain && random_.uniform() > 0.5) {
                continue;
            }
            for (const double cut : cutsOf(columns_[place])) {
                const auto [low, high] = sides(leaf.rows, columns_[place], cut);
                const Derivatives below = sumOf(low.rows);
                const Derivatives above = sumOf(high.rows);
                const double gain = below.worth() + above.worth() - sumOf(leaf.rows).worth();
                if (gain > leaf.gain + 1e-9 && std::min(below.curvature, above.curvature) >= 0.05) {
                    leaf.gain = gain;
                    leaf.column = columns_[place];
                    leaf.cut = cut;
                }
            }
        }
    }

    const Example& example_;
    Random random_;
    std::vector<double> margins_;
    std::vector<std::optional<Derivatives>> drawn_;
    std::vector<Row> columns_;
};

} // namespace

std::vector<double> plainBoosting(const Example& example, std::size_t trees, std::size_t leaves,
                                  double rate, std::uint64_t seed) {
    PlainBooster booster(example, seed);
    for (std::size_t tree = 0; tree < trees; ++tree) {
        if (tree % 10 == 0) {
            booster.startRound();
        }
        booster.addTree(leaves, rate);
    }
    std::vector<double> scores;
    scores.reserve(example.test.size());
    for (const Row row : example.test) {
        scores.push_back(booster.scoreOf(row));
    }
    return scores;
}

} // namespace fraudlens::test
