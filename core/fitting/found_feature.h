#pragma once

#include "core/features/feature.h"

namespace fraudlens {

/// A feature that a fit has made from others. It holds all that it learned from the training rows.
struct FoundFeature {
    enum class Kind {
        Ratio,
        Difference,
        AgainstUsual, ///< A number, or a ratio of two, over its median among the key's rows.
        Category,     ///< The key itself: a pair of values, or a number taken as a code.
        Count,        ///< How many training rows have the key.
        Number        ///< A code taken as a number.
    };

    Kind kind = Kind::Ratio;
    std::vector<FeatureSpec> numbers;
    std::vector<FeatureSpec> keys;   ///< Their values together are the key.
    std::vector<std::string> levels; ///< Of the key, ascending,
    std::vector<double> values;      ///< each with its median or count.

    /// What a key that is not listed counts as.
    [[nodiscard]] double unlisted() const;
    [[nodiscard]] std::vector<FeatureSpec> sources() const;
    /// Named in plain words: "Val ÷ Quant, against its Prod's usual".
    [[nodiscard]] FeatureSpec spec() const;
    /// Whether its parts fit its kind, as they may not in a file.
    [[nodiscard]] bool isSound() const;

    /// Fills the table from these rows of the features.
    void learn(std::span<const Feature> features, std::span<const Row> rows);
    /// For every row of the features.
    [[nodiscard]] Feature madeFrom(std::span<const Feature> features) const;
};

inline constexpr std::string_view keyJoint = " & ";

/// The difference, or for any other kind the ratio; missing where it is not finite.
[[nodiscard]] std::vector<double> combined(FoundFeature::Kind kind, std::span<const double> first,
                                           std::span<const double> second);

/// A category as it is, or whole numbers as one. Any other number is missing.
[[nodiscard]] Feature asCategory(const Feature& feature);

/// The features, then the found ones.
[[nodiscard]] std::vector<Feature> withFound(std::vector<Feature> features,
                                             std::span<const FoundFeature> found);

} // namespace fraudlens
