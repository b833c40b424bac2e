#include "core/fitting/predictor.h"

#include "core/fitting/encode.h"

#include <algorithm>

namespace fraudlens {
namespace {

std::vector<Feature> ownRowsOf(std::span<const Input> inputs, std::span<const Feature> features,
                               std::span<const Row> rows) {
    std::vector<Feature> own;
    for (const Feature& feature : features) {
        if (std::ranges::find(inputs, feature.spec, &Input::feature) != inputs.end()) {
            own.push_back(takeRows(feature, rows));
        }
    }
    return own;
}

} // namespace

double ExpectedLoss::amountAt(const Matrix& money, Row row) {
    const double rate = money.size() > 1 ? money[1].values[row] : 1;
    return std::clamp(money[0].values[row] * rate, leastAmount, 1e300);
}

std::vector<FeatureSpec> Predictor::features() const {
    std::vector<FeatureSpec> specs = featuresOf(inputs);
    for (const Input& input : loss ? loss->inputs : std::vector<Input>()) {
        if (std::ranges::count(specs, input.feature) == 0) {
            specs.push_back(input.feature);
        }
    }
    return specs;
}

std::vector<double> Predictor::plainScore(std::span<const Feature> features,
                                          std::span<const Row> rows,
                                          const std::stop_token& stop) const {
    if (!ownRows || rows.size() == rowCountOf(features.front())) {
        return model->score(encode(inputs, features), rows, stop);
    }
    return model->score(encode(inputs, ownRowsOf(inputs, features, rows)), firstRows(rows.size()),
                        stop);
}

std::vector<double> Predictor::score(std::span<const Feature> features, std::span<const Row> rows,
                                     const std::stop_token& stop) const {
    std::vector<double> scores = plainScore(features, rows, stop);
    if (loss) {
        const Matrix money = encode(loss->inputs, ownRowsOf(loss->inputs, features, rows));
        for (Row row = 0; row < scores.size(); ++row) {
            scores[row] = ExpectedLoss::scoreOf(loss->calibration(scores[row]) *
                                                ExpectedLoss::amountAt(money, row));
        }
    }
    return scores;
}

} // namespace fraudlens
