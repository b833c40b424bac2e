#include "core/learn/boosting/rounds.h"

#include "core/learn/common/chunks.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fraudlens::boosting {
namespace {

constexpr std::size_t rowsInChunk = 8192;
constexpr double rowsOfTree = 0.7;

/// Within 7% of e^x, for x from -60 to 0. A chance of being drawn need not be exact, as its row's
/// weight undoes whatever it is.
float roughExp(float x) {
    constexpr float stepsOfDoubling = 0x1p23F;
    constexpr std::int32_t one = 127 << 23;
    return std::bit_cast<float>(
        static_cast<std::int32_t>(x * stepsOfDoubling * std::numbers::log2e_v<float>) + one);
}

} // namespace

double rowsWorthDrawing(double rarer, double commoner) {
    const double enough = std::max(3 * rarer, 8000.0);
    return commoner > 1.5 * enough ? enough : commoner;
}

Rounds::Rounds(const Binned& binned, const Cuts& cuts, std::array<double, 2> classWeights,
               GrowthSettings settings, std::uint64_t seed)
    : binned_(binned), classWeights_(classWeights), grower_(cuts, settings), random_(seed) {
    const auto positives = static_cast<double>(std::ranges::count(binned.labels, 1));
    const double negatives = static_cast<double>(binned.rows()) - positives;
    commoner_ = positives > negatives ? 1 : 0;
    commonRows_ = std::max(positives, negatives);
    const double worth = rowsWorthDrawing(std::min(positives, negatives), commonRows_);
    wanted_ = worth < commonRows_ ? worth : 0;
    base_ = std::log(positives * classWeights[1] / (negatives * classWeights[0]));
    margins_.assign(binned.rows(), base_);
    drawnRows_.resize(binned.rows() + 1);
    errors_.resize(wanted_ > 0 ? binned.rows() : 0);
}

Rounds::Draw Rounds::draw(const std::stop_token& stop) {
    trees::addTrees(std::span(trees_).subspan(treesInMargins_), binned_, margins_, stop);
    treesInMargins_ = trees_.size();
    const std::vector<std::uint8_t>& labels = binned_.labels;
    const float towardsRarer = commoner_ == 0 ? 1 : -1;
    std::vector<double> sums(errors_.size() / rowsInChunk + 1);
    forEachChunk(errors_.size(), rowsInChunk, stop, [&](std::size_t begin, std::size_t end) {
        double sum = 0;
        for (std::size_t row = begin; row < end; ++row) {
            // The odds of the wrong class, which for an easy row is its error.
            const float wrong = towardsRarer * static_cast<float>(margins_[row]);
            sum += errors_[row] = roughExp(std::min(std::max(wrong, -60.0F), 0.0F)) *
                                  static_cast<float>(labels[row] == commoner_);
        }
        sums[begin / rowsInChunk] = sum;
    });
    // A third are drawn evenly, so that no row's weight is vast.
    const double even = wanted_ > 0 ? wanted_ / 3 / commonRows_ : 1;
    const double byError =
        wanted_ > 0 ? 2 * wanted_ / 3 / std::reduce(sums.begin(), sums.end()) : 0;
    const auto chanceOf = [&, commoner = wanted_ > 0 ? commoner_ : -1](Row row) {
        return labels[row] == commoner ? std::min(1.0, even + byError * errors_[row]) : 1;
    };
    // Taking a row whenever the chances add up to one more spreads the draw evenly. In fixed point
    // that needs no branch.
    constexpr double certain = 0x1p32;
    auto credit = static_cast<std::int64_t>(random_.uniform() * certain);
    for (Row row = 0; row < labels.size(); ++row) {
        drawnRows_[static_cast<std::size_t>(credit >> 32)] = row;
        credit += static_cast<std::int64_t>(chanceOf(row) * certain);
    }
    Draw drawn{{drawnRows_.begin(), drawnRows_.begin() + (credit >> 32)}};
    drawn.weights.resize(drawn.rows.size());
    std::ranges::transform(drawn.rows, drawn.weights.begin(),
                           [&](Row row) { return classWeights_[labels[row]] / chanceOf(row); });
    return drawn;
}

std::span<const LeafTree> Rounds::next(std::size_t trees, const std::stop_token& stop) {
    const Draw drawn = draw(stop);
    const Binned taken = wanted_ > 0 ? binned_.take(drawn.rows) : Binned();
    const Binned& sample = wanted_ > 0 ? taken : binned_;
    // Odds are multiplied by a leaf's factor, which spares an exponential for every row and tree.
    std::vector<double> odds(drawn.rows.size());
    std::ranges::transform(drawn.rows, odds.begin(), [&](Row row) {
        return std::exp(std::clamp(margins_[row], -300.0, 300.0));
    });
    std::vector<Slope> slopes(odds.size());
    std::vector<double> factors(odds.size());
    for (std::size_t tree = 0; tree < trees; ++tree) {
        throwIfStopped(stop);
        std::vector<Row> rows(odds.size());
        std::size_t count = 0;
        for (Row row = 0; row < odds.size(); ++row) {
            const double negative = 1 / (1 + odds[row]);
            const double positive = odds[row] * negative;
            slopes[row] = {drawn.weights[row] * (positive - sample.labels[row]),
                           drawn.weights[row] * positive * negative};
            rows[count] = row;
            count += random_.uniform() < rowsOfTree ? 1 : 0;
        }
        rows.resize(count);
        LeafTree multiplier = trees_.emplace_back(
            grower_.grow(sample, slopes, drawn.weights, std::move(rows), random_));
        std::ranges::for_each(multiplier.values, [](double& value) { value = std::exp(value); });
        std::ranges::fill(factors, 0);
        multiplier.addTo(factors, sample, 0);
        std::ranges::transform(odds, factors, odds.begin(), std::multiplies());
    }
    return std::span(trees_).last(trees);
}

} // namespace fraudlens::boosting
