#include "core/learn/rules/round_cuts.h"

#include "core/base/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace fraudlens::rules {
namespace {

/// A longer list of categories is no plain rule.
constexpr std::size_t mostListedLevels = 8;

/// Quantiles of one class, closer together in the tails, where rare positives are cut off.
void addLandmarks(std::vector<double>& landmarks, std::span<const double> values,
                  std::span<const Row> rows, std::size_t evenSteps) {
    if (rows.empty()) {
        return;
    }
    std::vector<double> sorted(std::min<std::size_t>(rows.size(), 4096));
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        sorted[i] = values[rows[i * rows.size() / sorted.size()]];
    }
    std::ranges::sort(sorted);
    const std::size_t last = sorted.size() - 1;
    for (std::size_t step = 0; step <= evenSteps; ++step) {
        landmarks.push_back(sorted[step * last / evenSteps]);
    }
    for (std::size_t rank = 1; rank < last / evenSteps; rank *= 2) {
        landmarks.insert(landmarks.end(), {sorted[rank], sorted[last - rank]});
    }
    const auto [least, most] =
        std::ranges::minmax(rows | std::views::transform([&](Row row) { return values[row]; }));
    landmarks.insert(landmarks.end(), {least, most});
}

/// Cuts that set a few of the levels apart from all others, seen or unseen.
std::vector<RoundCut> levelCuts(const Input& input) {
    std::vector<double> values = input.levelValues;
    values.push_back(input.fill);
    std::ranges::sort(values);
    std::vector<RoundCut> cuts;
    for (std::size_t below = 1; below < values.size(); ++below) {
        const std::size_t listed = input.fill < values[below] ? values.size() - below : below;
        if (values[below - 1] < values[below] && listed <= mostListedLevels) {
            const double middle = std::midpoint(values[below - 1], values[below]);
            cuts.push_back(
                {middle > values[below - 1] ? middle : values[below], static_cast<int>(listed)});
        }
    }
    return cuts;
}

std::vector<RoundCut> wholeCuts(int count) {
    std::vector<RoundCut> cuts;
    for (int value = 1; value < count; ++value) {
        cuts.push_back({static_cast<double>(value), 1});
    }
    return cuts;
}

} // namespace

RoundCut roundestBetween(double low, double high) {
    if (low < 0 && high >= 0) {
        return {0, 1};
    }
    constexpr int allDigits = 17;
    const double middle = std::midpoint(low, high);
    for (int digits = 1; digits < allDigits; ++digits) {
        for (const double near : {high, middle}) {
            const auto rounded = parseExact(fmt::format("{:.{}e}", near, digits - 1));
            if (rounded && *rounded > low && *rounded <= high) {
                return {*rounded, digits};
            }
        }
    }
    return {high, allDigits};
}

std::vector<RoundCut> roundCuts(std::span<const double> values, const Input& input,
                                const ClassRows& rows) {
    if (input.kind == InputKind::LevelValue) {
        return levelCuts(input);
    }
    if (input.kind != InputKind::Value) {
        return {{0.5, 1}};
    }
    if (input.feature.kind == FeatureKind::Hour || input.feature.kind == FeatureKind::Weekday) {
        return wholeCuts(input.feature.kind == FeatureKind::Hour ? 24 : 7);
    }
    std::vector<double> landmarks;
    addLandmarks(landmarks, values, rows[0], 32);
    addLandmarks(landmarks, values, rows[1], 64);
    std::ranges::sort(landmarks);
    std::vector<RoundCut> cuts;
    for (std::size_t i = 1; i < landmarks.size(); ++i) {
        if (landmarks[i - 1] < landmarks[i]) {
            cuts.push_back(roundestBetween(landmarks[i - 1], landmarks[i]));
        }
    }
    return cuts;
}

} // namespace fraudlens::rules
