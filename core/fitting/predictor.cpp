#include "core/fitting/predictor.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/fitting/balancing.h"
#include "core/fitting/encode.h"
#include "core/learn/catalogue.h"

namespace fraudlens {

std::vector<double> Predictor::score(std::span<const Feature> features, std::span<const Row> rows,
                                     const std::stop_token& stop) const {
    return model->score(encode(inputs, features), rows, stop);
}

Predictor fitFeatures(const Dataset& data, std::span<const Feature> features,
                      std::span<const Row> rows, const Entry& entry, const FitOptions& options,
                      const std::stop_token& stop) {
    if (entry.isColumn()) {
        throw InputError("The scores in " + entry.scoreColumn +
                         " come from another tool, so there is no model here to fit or explain.");
    }
    if (features.empty()) {
        throw InputError(data.table->name + " has no column that is switched on as a feature.");
    }
    const ModelSpec& spec = modelSpec(entry.model);
    const InputOptions inputOptions{.useLabels = spec.usesLabels,
                                    .forNewData = options.forNewData,
                                    .seed = deriveSeed(options.seed, "encode")};
    const BalancedView balanced(makeTrainingView(data, features, rows, inputOptions, stop),
                                entry.balance, deriveSeed(options.seed, "balance"), stop);
    return {.entry = entry,
            .inputs = balanced.view().inputs,
            .model =
                spec.makeLearner(fullSettings(entry))->fit(balanced.view(), options.seed, stop),
            .sourceRows = balanced.sourceRows(),
            .realRows = rows.size()};
}

} // namespace fraudlens
