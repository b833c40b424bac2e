#include "core/learn/boosting/leaf_grower.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fraudlens::boosting {
namespace {

/// Pulls a leaf of few rows towards 0.
constexpr double leafPenalty = 1.5;
/// With rare positives a whole leaf of them may have less curvature than one even row.
constexpr double leastCurvature = 0.05;
constexpr double columnsOfTree = 0.8;
constexpr double columnsOfLeaf = 0.5;
/// The first steps towards a rare class would otherwise be huge.
constexpr double longestStep = 3;
constexpr std::size_t columnsTogether = 8;

double worthOf(const Slope& sum) {
    return sum.gradient * sum.gradient / (sum.curvature + leafPenalty);
}

} // namespace

LeafGrower::LeafGrower(const Cuts& cuts, GrowthSettings settings)
    : cuts_(cuts), settings_(settings), histograms_(settings.leaves) {
    for (std::uint32_t column = 0; column < cuts.size(); ++column) {
        if (!cuts[column].empty()) {
            varying_.push_back(column);
        }
    }
}

void LeafGrower::drawColumns(Random& random) {
    // Of thousands, a tree can use only a few, and the next trees see others.
    const auto all = static_cast<double>(varying_.size());
    const double wanted = std::min(std::max(columnsOfTree * all, 8.0), 6 * std::sqrt(all));
    columns_ = varying_;
    random.shuffle(columns_);
    columns_.resize(std::min(columns_.size(), static_cast<std::size_t>(std::ceil(wanted))));
    starts_.assign(1, 0);
    for (const std::uint32_t column : columns_) {
        starts_.push_back(starts_.back() + cuts_[column].size() + 1);
    }
}

void LeafGrower::count(const Leaf& leaf, const Binned& binned, std::span<const Slope> slopes) {
    constexpr std::size_t worthSharing = 200'000;
    const std::span<const Row> rows = std::span(rows_).subspan(leaf.begin, leaf.end - leaf.begin);
    std::vector<Slope>& histogram = histograms_[leaf.histogram];
    // The spare bins take the counts of the columns that fill up the last group.
    histogram.assign(starts_.back() + 256 * columnsTogether, {});
    const auto countGroup = [&](std::size_t group) {
        std::array<const std::uint8_t*, columnsTogether> bins{};
        std::array<Slope*, columnsTogether> sums{};
        for (std::size_t lane = 0; lane < columnsTogether; ++lane) {
            const std::size_t place = group * columnsTogether + lane;
            bins[lane] = binned.columns[columns_[std::min(place, columns_.size() - 1)]].data();
            sums[lane] =
                &histogram[place < columns_.size() ? starts_[place] : starts_.back() + 256 * lane];
        }
        for (const Row row : rows) {
            const Slope slope = slopes[row];
#pragma GCC unroll 8
            for (std::size_t lane = 0; lane < columnsTogether; ++lane) {
                sums[lane][bins[lane][row]] += slope;
            }
        }
    };
    const std::size_t groups = (columns_.size() + columnsTogether - 1) / columnsTogether;
    if (rows.size() * columns_.size() > worthSharing) {
        parallelFor(groups, countGroup);
        return;
    }
    for (std::size_t group = 0; group < groups; ++group) {
        countGroup(group);
    }
}

void LeafGrower::findCut(Leaf& leaf, Random& random) const {
    const Slope* const histogram = histograms_[leaf.histogram].data();
    const double uncut = worthOf(leaf.sum);
    double best = uncut + 1e-9;
    leaf.gain = 0;
    const std::size_t certain = random.below(std::max<std::size_t>(1, columns_.size()));
    for (std::size_t place = 0; place < columns_.size(); ++place) {
        if (place != certain && random.uniform() > columnsOfLeaf) {
            continue;
        }
        Slope below;
        for (std::size_t bin = starts_[place]; bin + 1 < starts_[place + 1]; ++bin) {
            below += histogram[bin];
            const Slope above = leaf.sum - below;
            // The sum of the two sides' worth, compared without dividing.
            const double left = below.curvature + leafPenalty;
            const double right = above.curvature + leafPenalty;
            const double worth =
                below.gradient * below.gradient * right + above.gradient * above.gradient * left;
            if (worth > best * left * right &&
                std::min(below.curvature, above.curvature) >= leastCurvature) {
                best = worth / (left * right) * (1 + 1e-12);
                leaf.gain = best - uncut;
                leaf.column = columns_[place];
                leaf.bin = static_cast<std::uint8_t>(bin - starts_[place]);
                leaf.below = below;
            }
        }
    }
}

std::size_t LeafGrower::partition(const Leaf& leaf, const Binned& binned) {
    const std::uint8_t* const bins = binned.columns[leaf.column].data();
    const std::uint8_t cut = leaf.bin;
    Row* staying = &rows_[leaf.begin];
    Row* moving = moved_.data();
    for (const Row row : std::span(staying, leaf.end - leaf.begin)) {
        const std::size_t above = bins[row] > cut ? 1 : 0;
        *staying = *moving = row;
        staying += 1 - above;
        moving += above;
    }
    std::copy(moved_.data(), moving, staying);
    return static_cast<std::size_t>(staying - rows_.data());
}

LeafTree LeafGrower::grow(const Binned& binned, std::span<const Slope> slopes,
                          std::span<const double> weights, std::vector<Row> rows, Random& random) {
    rows_ = std::move(rows);
    moved_.resize(rows_.size() + 1);
    drawColumns(random);
    std::vector<Leaf> leaves{{.end = rows_.size()}};
    for (const Row row : rows_) {
        leaves[0].sum += slopes[row];
    }
    count(leaves[0], binned, slopes);
    findCut(leaves[0], random);
    LeafTree tree;
    while (leaves.size() < settings_.leaves) {
        const auto place = static_cast<std::size_t>(
            std::ranges::max_element(leaves, {}, &Leaf::gain) - leaves.begin());
        const Leaf parent = leaves[place];
        if (parent.gain <= 0) {
            break;
        }
        tree.forks.push_back({parent.column, static_cast<std::uint8_t>(place), parent.bin});
        const std::size_t middle = partition(parent, binned);
        leaves[place] = {parent.begin, middle, parent.below};
        leaves.push_back({middle, parent.end, parent.sum - parent.below});
        if (leaves.size() == settings_.leaves) {
            break;
        }
        // Only the smaller side is counted; the other is what is left of its parent.
        const bool lowIsSmall = 2 * middle < parent.begin + parent.end;
        Leaf& small = lowIsSmall ? leaves[place] : leaves.back();
        Leaf& large = lowIsSmall ? leaves.back() : leaves[place];
        small.histogram = leaves.size() - 1;
        large.histogram = parent.histogram;
        count(small, binned, slopes);
        std::ranges::transform(std::span(histograms_[large.histogram]).first(starts_.back()),
                               histograms_[small.histogram], histograms_[large.histogram].begin(),
                               [](const Slope& all, const Slope& part) { return all - part; });
        findCut(small, random);
        findCut(large, random);
    }
    for (const Leaf& leaf : leaves) {
        const double step = std::clamp(-leaf.sum.gradient / (leaf.sum.curvature + leafPenalty),
                                       -longestStep, longestStep);
        tree.values.push_back(std::clamp(settings_.rate * step, -1.0, 1.0));
        double cover = 1e-9;
        for (std::size_t place = leaf.begin; place < leaf.end; ++place) {
            cover += weights[rows_[place]];
        }
        tree.covers.push_back(std::round(cover) + (cover < 0.5 ? 1 : 0));
    }
    return tree;
}

} // namespace fraudlens::boosting
