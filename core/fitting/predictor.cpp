#include "core/fitting/predictor.h"

#include "core/fitting/encode.h"

#include <algorithm>
#include <unordered_set>

namespace fraudlens {
namespace {

std::vector<Feature> ownRowsOf(std::span<const Input> inputs, std::span<const Feature> features,
                               std::span<const Row> rows) {
    std::unordered_set<std::string_view> used;
    for (const Input& input : inputs) {
        used.insert(input.feature.name);
    }
    std::vector<Feature> own;
    std::ranges::copy_if(features, std::back_inserter(own),
                         [&](const Feature& one) { return used.contains(one.spec.name); });
    return takeRows(own, rows);
}

} // namespace

double ExpectedLoss::amountAt(const Matrix& money, Row row) {
    const double rate = money.size() > 1 ? money[1].values[row] : 1;
    return std::clamp(money[0].values[row] * rate, leastAmount, 1e300);
}

void ExpectedLoss::weigh(std::span<double> scores, const Matrix& money) const {
    for (Row row = 0; row < scores.size(); ++row) {
        const double loss = calibration(scores[row]) * amountAt(money, row);
        scores[row] = loss / (loss + evenLoss);
    }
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
    if (2 * rows.size() > rowCountOf(features.front())) {
        return model->score(encode(inputs, features), rows, stop);
    }
    return model->score(encode(inputs, ownRowsOf(inputs, features, rows)), firstRows(rows.size()),
                        stop);
}

std::vector<double> Predictor::score(std::span<const Feature> features, std::span<const Row> rows,
                                     const std::stop_token& stop) const {
    std::vector<double> scores = plainScore(features, rows, stop);
    if (loss) {
        loss->weigh(scores, encode(loss->inputs, ownRowsOf(loss->inputs, features, rows)));
    }
    return scores;
}

} // namespace fraudlens
