#pragma once

#include "core/features/feature.h"

namespace fraudlens {

/// How one feature's training values were spread, so that a later file can be held against them.
struct FeatureProfile {
    FeatureSpec feature;
    std::vector<double> cuts;        ///< A number's distinct deciles.
    std::vector<std::string> levels; ///< Every value of a category, the commonest first.
    /// Of the rows in each bin: between the cuts, or the commonest levels and the rest; then
    /// missing.
    std::vector<double> shares;

    [[nodiscard]] std::size_t binCount() const;
};

[[nodiscard]] FeatureProfile makeProfile(const Feature& feature, std::span<const Row> rows);

/// Counts a later file's values into a profile's bins.
class ProfileTally {
public:
    explicit ProfileTally(const FeatureProfile& profile);

    void add(const Feature& feature);

    /// Of another tally of the same profile.
    void addCounts(std::span<const double> counts);
    [[nodiscard]] std::span<const double> counts() const { return counts_; }

    /// The rows whose category training never saw.
    [[nodiscard]] std::size_t unseen() const { return unseen_; }
    [[nodiscard]] std::vector<double> shares() const;
    /// Whether the values have moved far: a population stability index above 0.25, beyond what so
    /// few rows would give by chance.
    [[nodiscard]] bool hasMoved() const;

private:
    const FeatureProfile* profile_;
    std::map<std::string, std::size_t> rankOfLevel_;
    std::vector<double> counts_;
    double rows_ = 0;
    std::size_t unseen_ = 0;
};

} // namespace fraudlens
