#include "core/fitting/level_rates.h"

#include "core/base/error.h"
#include "core/fitting/encode.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

/// A value's rate is pulled towards the overall rate as if by this many average rows.
constexpr double smoothingRows = 20;
constexpr double never = std::numeric_limits<double>::infinity();

/// Both are ascending.
std::vector<Row> placesOf(std::span<const Row> some, std::span<const Row> all) {
    std::vector<Row> places;
    places.reserve(some.size());
    Row place = 0;
    for (const Row row : some) {
        while (all[place] != row) {
            ++place;
        }
        places.push_back(place);
    }
    return places;
}

} // namespace

LevelRates::LevelRates(const Fitting& fitting) : rows_(fitting.rows), stop_(fitting.stop) {
    const Dataset& data = fitting.data();

    for (const Row row : rows_) {
        overall_ += labels_.emplace_back(data.labels[row]);
    }
    overall_ /= static_cast<double>(rows_.size());
    for (const Split& split : fitting.splitter.encodingSplits({rows_.begin(), rows_.end()},
                                                              fitting.commonSeed("encode"))) {
        parts_.push_back({placesOf(split.train(), rows_), placesOf(split.test, rows_),
                          split.window ? split.window->trainEnd : 0});
    }
    fadings_.push_back({never, std::vector<float>(rows_.size(), 1)});
    if (!fitting.splitter.testsLaterRows() || parts_.empty()) {
        return;
    }
    const auto [oldest, newest] =
        std::ranges::minmax(rows_, {}, [&](Row row) { return data.times[row]; });
    end_ = data.times[newest];
    for (const double halvings : {3, 8}) {
        Fading& fading = fadings_.emplace_back(Fading{(end_ - data.times[oldest]) / halvings});
        for (const Row row : rows_) {
            fading.weights.push_back(
                std::exp2(static_cast<float>((data.times[row] - end_) / fading.halfLife)));
        }
    }
}

std::vector<double> LevelRates::ratesAmong(std::span<const Row> places, double end,
                                           std::span<const std::uint32_t> levels,
                                           std::size_t levelCount, const Fading& fading) const {
    std::vector<std::array<double, 2>> counts(levelCount);
    for (const Row place : places) {
        counts[levels[place]][labels_[place]] += fading.weights[place];
    }
    const double scale = std::exp2((end_ - end) / fading.halfLife);
    std::vector<double> rates(levelCount);
    std::ranges::transform(counts, rates.begin(), [&](const auto& count) {
        return (scale * count[1] + smoothingRows * overall_) /
               (scale * (count[0] + count[1]) + smoothingRows);
    });
    return rates;
}

LevelRates::Rates LevelRates::learn(const Feature& feature) const {
    const std::size_t levelCount = feature.levels.size() + 1;
    std::vector<std::uint32_t> levels(rows_.size());
    std::ranges::transform(rows_, levels.begin(), [&](Row row) { return levelOf(feature, row); });

    // Where risk moves from one value to another, fading the old rows foretells the later ones
    // better.
    const Fading* best = nullptr;
    std::vector<double> bestValues;
    double leastError = never;
    for (const Fading& fading : fadings_) {
        throwIfStopped(stop_);
        std::vector<double> values(feature.codes.size(), overall_);
        double error = 0;
        for (const EncodingSplit& part : parts_) {
            const std::vector<double> rates =
                ratesAmong(part.train, part.trainEnd, levels, levelCount, fading);
            for (const Row place : part.test) {
                const double rate = values[rows_[place]] = rates[levels[place]];
                error += (rate - labels_[place]) * (rate - labels_[place]);
            }
        }
        if (best == nullptr || error < leastError) {
            best = &fading;
            bestValues = std::move(values);
            leastError = error;
        }
    }
    return {overall_, ratesAmong(firstRows(rows_.size()), end_, levels, levelCount, *best),
            MatrixColumn{std::move(bestValues)}};
}

} // namespace fraudlens
