#pragma once

#include "core/fitting/encode.h"

namespace fraudlens {

/// The rows that a predictor is asked about. Models that share an encoding share its matrix here,
/// so a blend encodes once. Safe on any thread.
class FeatureRows {
public:
    /// The features and the rows must outlive it and its parts.
    FeatureRows(std::span<const Feature> features, std::span<const Row> rows);

    /// With the matrix of one encoding given, for every row of the features.
    FeatureRows(std::span<const Feature> features, std::span<const Row> rows,
                const Encoding& encoding, Matrix matrix);

    /// Some consecutive ones, which share the matrices.
    [[nodiscard]] FeatureRows part(std::size_t begin, std::size_t end) const;

    [[nodiscard]] std::span<const Feature> features() const { return features_; }
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] std::size_t size() const { return rows_.size(); }

    struct Encoded {
        Matrix matrix;
        std::vector<std::size_t> featureOfColumn; ///< A place in `features()`.
    };
    [[nodiscard]] const Encoded& encoded(const Encoding& encoding) const;

    /// Where the rows lie in each of the matrices.
    [[nodiscard]] std::span<const Row> places() const { return places_; }

private:
    struct Shared;

    std::span<const Feature> features_;
    std::span<const Row> rows_;
    std::span<const Row> places_;
    std::shared_ptr<Shared> shared_;
};

} // namespace fraudlens
