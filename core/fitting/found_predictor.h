#pragma once

#include "core/fitting/predictor.h"

namespace fraudlens {

struct PredictorReader;

/// Makes the found features for `inner`, which reads them beside the others.
[[nodiscard]] PredictorPtr afterFound(std::vector<FoundFeature> found, PredictorPtr inner);

[[nodiscard]] PredictorPtr loadAfterFound(const nlohmann::json& stored,
                                          const PredictorReader& reader);

/// Of any predictor; they live as long as it does.
[[nodiscard]] std::span<const FoundFeature> foundBy(const Predictor& fitted);

/// Some rows with a predictor's found features, so that each has a reason of its own. Without this
/// its share goes to the features that it is made from.
class RowsWithFound {
public:
    RowsWithFound(const Predictor& fitted, std::span<const Feature> features,
                  std::span<const Row> rows);
    RowsWithFound(const RowsWithFound&) = delete;
    RowsWithFound& operator=(const RowsWithFound&) = delete;

    [[nodiscard]] const FeatureRows& rows() const { return rows_; }
    /// Those that the predictor reads.
    [[nodiscard]] const std::vector<FeatureColumn>& columns() const { return columns_; }

private:
    std::vector<Feature> features_; ///< Empty if nothing was found.
    std::vector<Row> places_;
    FeatureRows rows_;
    std::vector<FeatureColumn> columns_;
};

} // namespace fraudlens
