#pragma once

#include "core/learn/contract/learner.h"

namespace fraudlens {

/// How each column of a matrix is made from a feature: imputation, one-hot and target encoding.
using Encoding = std::vector<Input>;

[[nodiscard]] std::size_t rowCountOf(const Feature& feature);

/// A category's code, where a missing value counts as one more level after the others.
[[nodiscard]] inline std::size_t levelOf(const Feature& feature, Row row) {
    return feature.codes[row] == missingCode ? feature.levels.size() : feature.codes[row];
}

[[nodiscard]] inline std::string_view levelName(const Feature& feature, std::size_t level) {
    return level < feature.levels.size() ? feature.levels[level] : std::string_view();
}

/// The place of each spec's feature. One that is absent is an InputError.
[[nodiscard]] std::vector<std::size_t> featurePlaces(std::span<const FeatureSpec> specs,
                                                     std::span<const Feature> features);
/// The same for each input's feature.
[[nodiscard]] std::vector<std::size_t> inputPlaces(std::span<const Input> inputs,
                                                   std::span<const Feature> features);

/// One column for each input, made from the feature with its spec. Nothing is learned here, so a
/// row's values depend on that row alone. Numbers with nothing missing are shared, not copied.
[[nodiscard]] Matrix encode(std::span<const Input> inputs, std::span<const Feature> features);

/// Other values for all the features that come from one of the user's columns.
using FeatureChange = std::vector<Feature>;

/// For each change, the matrix columns that it alters. There may be none.
[[nodiscard]] std::vector<ColumnChange> encodeChanges(const Encoding& encoding,
                                                      std::span<const FeatureChange> changes,
                                                      const std::stop_token& stop);

/// All that is made from one of the user's columns.
struct FeatureColumn {
    std::vector<std::size_t> features; ///< Their places.
    bool isRead = false;
};

/// In the order of the features. `read` are those that a predictor uses.
[[nodiscard]] std::vector<FeatureColumn> featuresByColumn(std::span<const Feature> features,
                                                          std::span<const FeatureSpec> read);

/// The distinct features that the inputs are made from, in order.
[[nodiscard]] std::vector<FeatureSpec> featuresOf(std::span<const Input> inputs);

/// Appends those of `more` that are not there yet.
void addMissingFeatures(std::vector<FeatureSpec>& specs, std::span<const FeatureSpec> more);

/// A copy of a feature that holds only these rows, in this order.
[[nodiscard]] Feature takeRows(const Feature& feature, std::span<const Row> rows);
[[nodiscard]] std::vector<Feature> takeRows(std::span<const Feature> features,
                                            std::span<const Row> rows);

} // namespace fraudlens
