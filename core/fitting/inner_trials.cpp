#include "core/fitting/inner_trials.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/sampling.h"
#include "core/fitting/single_model.h"
#include "core/learn/catalogue.h"
#include "core/metrics/spread.h"
#include "core/metrics/threshold_curve.h"
#include "core/metrics/weighted_precision.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

/// Ascending.
std::vector<Row> sampleForTrials(const Fitting& fitting) {
    constexpr std::size_t mostOfRarer = 3000;
    constexpr std::size_t mostOfCommoner = 20'000;
    const Dataset& data = fitting.data();
    const auto [negatives, positives] = classesAmong(data, fitting.rows);
    std::array draws{SampleDraw(negatives, negatives < positives ? mostOfRarer : mostOfCommoner),
                     SampleDraw(positives, negatives < positives ? mostOfCommoner : mostOfRarer)};
    Random random(deriveSeed(fitting.seed, "sample"));
    std::vector<Row> sample;
    for (const Row row : fitting.rows) {
        if (draws[data.labels[row]].takesNext(random)) {
            sample.push_back(row);
        }
    }
    return sample;
}

} // namespace

std::array<std::size_t, 2> classesAmong(const Dataset& data, std::span<const Row> rows) {
    const auto positives = static_cast<std::size_t>(
        std::ranges::count(rows, 1, [&](Row row) { return data.labels[row]; }));
    return {rows.size() - positives, positives};
}

InnerTrials::InnerTrials(const Fitting& fitting) : fitting_(fitting) {
    constexpr std::size_t mostTrialSplits = 3;
    for (Split& split : fitting.splitter.choosingSplits(
             sampleForTrials(fitting), deriveSeed(fitting.seed, "trials"), mostTrialSplits)) {
        tested_.insert(tested_.end(), split.test.begin(), split.test.end());
        std::vector<Row> train = split.train();
        splits_.push_back({std::move(train), std::move(split.test)});
    }
}

bool InnerTrials::canJudge() const {
    constexpr std::size_t fewestOfEachClass = 10;
    return std::ranges::min(classesAmong(fitting_.data(), tested_)) >= fewestOfEachClass;
}

std::vector<double> InnerTrials::scoresOf(const Recipe& recipe,
                                          std::span<const Feature> features) const {
    std::vector<std::vector<double>> parts(splits_.size());
    parallelFor(splits_.size(), [&](std::size_t place) {
        const InnerSplit& split = splits_[place];
        const Fitting trial =
            fitting_.withFeatures(features).trialOn(split.train, deriveSeed(fitting_.seed, place));
        parts[place] = recipe.fit(trial)->score(features, split.test, fitting_.stop);
    });
    std::vector<double> scores;
    for (const std::vector<double>& part : parts) {
        scores.insert(scores.end(), part.begin(), part.end());
    }
    return scores;
}

InnerTrials::Gain InnerTrials::gainOf(std::span<const double> scores,
                                      std::span<const double> over) const {
    constexpr std::uint64_t draws = 40;
    const Dataset& data = fitting_.data();
    const std::vector<Row> places = firstRows(tested_.size());
    const std::array ranked{rankedRows(scores, places), rankedRows(over, places)};
    std::vector<std::uint8_t> labels(tested_.size());
    std::ranges::transform(tested_, labels.begin(), [&](Row row) { return data.labels[row]; });
    std::vector<double> weights(tested_.size(), 1);
    const auto gain = [&] {
        return weightedAveragePrecision(ranked[0], labels, weights) -
               weightedAveragePrecision(ranked[1], labels, weights);
    };
    const double mean = gain();

    // Counting each unit twice or not at all spreads as drawing with replacement does.
    const std::span<const std::uint32_t> units = data.units();
    std::vector<double> gains(draws);
    for (std::uint64_t draw = 0; draw < draws; ++draw) {
        std::ranges::transform(tested_, weights.begin(), [&](Row row) {
            return static_cast<double>(deriveSeed(draw, units.empty() ? row : units[row]) & 2U);
        });
        gains[draw] = gain();
    }
    return {mean, spreadOf(std::move(gains)).std};
}

RecipePtr quickModel() {
    return singleModel(learnerSpec("boosting"), {{"trees", 50}, {"rate", 0.16}, {"leaves", 8}});
}

} // namespace fraudlens
