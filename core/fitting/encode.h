#pragma once

#include "core/learn/contract/input.h"
#include "core/learn/contract/matrix.h"

namespace fraudlens {

[[nodiscard]] std::size_t rowCountOf(const Feature& feature);

/// A category's code, where a missing value counts as one more level after the others.
[[nodiscard]] inline std::size_t levelOf(const Feature& feature, Row row) {
    return feature.codes[row] == missingCode ? feature.levels.size() : feature.codes[row];
}

[[nodiscard]] inline std::string_view levelName(const Feature& feature, std::size_t level) {
    return level < feature.levels.size() ? feature.levels[level] : std::string_view();
}

/// One column for each input, made from the feature with its spec. Nothing is learned here, so a
/// row's values depend on that row alone. Numbers with nothing missing are shared, not copied.
[[nodiscard]] Matrix encode(std::span<const Input> inputs, std::span<const Feature> features);

/// The distinct features that the inputs are made from, in order.
[[nodiscard]] std::vector<FeatureSpec> featuresOf(std::span<const Input> inputs);

/// A copy of a feature that holds only these rows, in this order.
[[nodiscard]] Feature takeRows(const Feature& feature, std::span<const Row> rows);
[[nodiscard]] std::vector<Feature> takeRows(std::span<const Feature> features,
                                            std::span<const Row> rows);

} // namespace fraudlens
