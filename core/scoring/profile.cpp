#include "core/scoring/profile.h"

#include "core/base/sorting.h"
#include "core/fitting/encode.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {
constexpr std::size_t profileBins = 10;
} // namespace

std::size_t FeatureProfile::binCount() const {
    return (feature.kind == FeatureKind::Category ? std::min(levels.size(), profileBins)
                                                  : cuts.size()) +
           2;
}

FeatureProfile makeProfile(const Feature& feature, std::span<const Row> rows) {
    const Feature trained = takeRows(feature, rows);
    FeatureProfile profile{.feature = feature.spec};
    std::vector<double> sorted;
    std::ranges::copy_if(trained.numbers, std::back_inserter(sorted),
                         [](double value) { return !std::isnan(value); });
    sortNumbers(sorted);
    for (std::size_t bin = 1; bin < profileBins && !sorted.empty(); ++bin) {
        const double cut = sorted[sorted.size() * bin / profileBins];
        if (profile.cuts.empty() || cut > profile.cuts.back()) {
            profile.cuts.push_back(cut);
        }
    }
    std::vector<std::size_t> counts(trained.levels.size() + 1);
    for (Row row = 0; row < trained.codes.size(); ++row) {
        ++counts[levelOf(trained, row)];
    }
    std::vector<Row> order = firstRows(trained.levels.size());
    std::ranges::stable_sort(order, std::greater(), [&](Row level) { return counts[level]; });
    for (const Row level : order) {
        if (counts[level] > 0) {
            profile.levels.push_back(trained.levels[level]);
        }
    }
    ProfileTally tally(profile);
    tally.add(trained);
    profile.shares = tally.shares();
    return profile;
}

ProfileTally::ProfileTally(const FeatureProfile& profile)
    : profile_(&profile), counts_(profile.binCount()) {
    for (std::size_t rank = 0; rank < profile.levels.size(); ++rank) {
        rankOfLevel_.emplace(categoryKey(profile.levels[rank]), rank);
    }
}

void ProfileTally::add(const Feature& feature) {
    rows_ += rowCountOf(feature);
    counts_.back() += feature.missing;
    for (const double value : feature.numbers) {
        if (!std::isnan(value)) {
            ++counts_[std::ranges::count_if(profile_->cuts,
                                            [&](double cut) { return cut < value; })];
        }
    }
    std::vector<std::size_t> rowsOfLevel(feature.levels.size() + 1);
    for (Row row = 0; row < feature.codes.size(); ++row) {
        ++rowsOfLevel[levelOf(feature, row)];
    }
    const std::size_t rest = counts_.size() - 2;
    for (std::size_t level = 0; feature.isCategory() && level < feature.levels.size(); ++level) {
        const auto known = rankOfLevel_.find(categoryKey(feature.levels[level]));
        const bool seen = known != rankOfLevel_.end();
        counts_[seen ? std::min(known->second, rest) : rest] += rowsOfLevel[level];
        unseen_ += seen ? 0 : rowsOfLevel[level];
    }
}

std::vector<double> ProfileTally::shares() const {
    std::vector<double> shares = counts_;
    for (double& share : shares) {
        share /= std::max(rows_, 1.0);
    }
    return shares;
}

void ProfileTally::addCounts(std::span<const double> counts) {
    for (std::size_t bin = 0; bin < std::min(counts.size(), counts_.size()); ++bin) {
        counts_[bin] += counts[bin];
        rows_ += counts[bin];
    }
}

bool ProfileTally::hasMoved() const {
    // One day's file rightly holds one weekday, and one morning's a few hours.
    if (const FeatureKind kind = profile_->feature.kind;
        kind == FeatureKind::Hour || kind == FeatureKind::Weekday) {
        return false;
    }
    constexpr double leastRows = 50;
    if (rows_ < leastRows) {
        return false;
    }
    // An empty bin counts as half a row, which keeps the logarithm finite.
    const double floor = std::max(0.5 / rows_, 1e-4);
    const std::vector<double> now = shares();
    double index = 0;
    for (std::size_t bin = 0; bin < now.size(); ++bin) {
        const double seen = std::max(now[bin], floor);
        const double expected = std::max(profile_->shares[bin], floor);
        index += (seen - expected) * std::log(seen / expected);
    }
    return index > 0.25 + 3 * counts_.size() / rows_;
}

} // namespace fraudlens
