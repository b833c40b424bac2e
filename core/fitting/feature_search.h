#pragma once

#include "core/fitting/found_feature.h"
#include "core/fitting/residuals.h"

#include <functional>
#include <stop_token>

namespace fraudlens {

/// Proposes the features that best explain a model's held-out errors, if they do so beyond what
/// the best of so many would by chance. Each kind of search is bounded, whatever the table's size.
class FeatureSearch {
public:
    /// The features, labels and scores are those of the held-out rows alone.
    FeatureSearch(std::vector<Feature> features, std::span<const std::uint8_t> labels,
                  std::stop_token stop);

    /// The search is for what these scores get wrong.
    void setScores(std::span<const double> scores);

    /// Ratios and differences of two numbers.
    [[nodiscard]] std::vector<FoundFeature> arithmetic() const;
    /// A number, or a ratio, against its category's usual.
    [[nodiscard]] std::vector<FoundFeature> againstUsual() const;
    /// Pairs of categories, and numbers as categories.
    [[nodiscard]] std::vector<FoundFeature> categories() const;
    /// How common a value is, and codes as numbers.
    [[nodiscard]] std::vector<FoundFeature> ofCodes() const;

private:
    struct Key {
        std::size_t feature = 0;
        Feature coded;
    };
    /// A candidate's values in the sampled rows.
    using ValuesOf = std::function<std::vector<double>(std::size_t candidate)>;

    /// The places of those that explain most, each beyond the ones before it. A candidate must also
    /// explain more than `ofSources` says that its own columns do.
    [[nodiscard]] std::vector<std::size_t> bestByRange(std::span<const double> ofSources,
                                                       const ValuesOf& valuesOf,
                                                       std::size_t most) const;
    /// What a number, or the ratio of two, explains with no key.
    [[nodiscard]] double explainedAlone(const std::vector<FeatureSpec>& quantity) const;
    /// As `bestByRange`, for candidates that must first learn a table.
    [[nodiscard]] std::vector<FoundFeature> bestLearned(std::vector<FoundFeature> candidates,
                                                        std::span<const double> ofSources) const;

    std::vector<Feature> features_;
    std::vector<std::uint8_t> labels_;
    std::stop_token stop_;
    /// Places of features, those that part the classes best first.
    std::vector<std::size_t> numbers_;
    std::vector<Key> keys_; ///< Likewise.
    std::optional<Residuals> errors_;
    std::vector<Row> sampled_;
    std::optional<Residuals> sampledErrors_;
};

} // namespace fraudlens
