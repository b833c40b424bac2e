#include "core/fitting/predictor.h"

#include "core/fitting/encode.h"

#include <algorithm>

namespace fraudlens {

bool Predictor::uses(const FeatureSpec& feature) const {
    return std::ranges::find(inputs, feature, &Input::feature) != inputs.end();
}

std::vector<double> Predictor::score(std::span<const Feature> features, std::span<const Row> rows,
                                     const std::stop_token& stop) const {
    if (!ownRows || rows.size() == rowCountOf(features.front())) {
        return model->score(encode(inputs, features), rows, stop);
    }
    std::vector<Feature> own;
    for (const Feature& feature : features) {
        if (uses(feature.spec)) {
            own.push_back(takeRows(feature, rows));
        }
    }
    return model->score(encode(inputs, own), firstRows(rows.size()), stop);
}

} // namespace fraudlens
