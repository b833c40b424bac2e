#include "core/fitting/predictor.h"

#include "core/fitting/encode.h"

namespace fraudlens {

std::vector<double> Predictor::score(std::span<const Feature> features, std::span<const Row> rows,
                                     const std::stop_token& stop) const {
    return model->score(encode(inputs, features), rows, stop);
}

} // namespace fraudlens
