#include "core/fitting/shuffle_drops.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/fitting/encode.h"
#include "core/metrics/threshold_curve.h"

#include <algorithm>

namespace fraudlens {

std::vector<ColumnDrop> shuffleDrops(const Dataset& data, const Predictor& model,
                                     std::span<const Row> rows, const ShuffleOptions& options,
                                     const std::stop_token& stop) {
    const std::vector<Feature> heldOut = takeRows(data.features, rows);
    const std::vector<Row> places = firstRows(rows.size());
    const auto averagePrecision = [&](std::span<const Feature> features) {
        return curveOf(model.score(features, places, stop), rows, data.labels)
            .withTrueShare(options.trueShare)
            .areas()
            .averagePrecision;
    };
    const std::vector<FeatureSpec> used = model.features();
    const double intact = averagePrecision(heldOut);

    std::vector<ColumnDrop> drops;
    for (const Feature& feature : heldOut) {
        if (std::ranges::find(drops, feature.spec.column, &ColumnDrop::column) == drops.end()) {
            drops.push_back({.column = feature.spec.column, .shown = feature.spec.shownColumn()});
        }
    }
    parallelFor(drops.size(), [&](std::size_t index) {
        throwIfStopped(stop);
        if (std::ranges::count(used, drops[index].column, &FeatureSpec::column) == 0) {
            return;
        }
        std::vector<Row> order = places;
        Random(deriveSeed(options.seed, index)).shuffle(order);
        std::vector<Feature> features = heldOut;
        for (Feature& feature : features) {
            if (feature.spec.column == drops[index].column) {
                feature = takeRows(feature, order);
            }
        }
        drops[index].drop = intact - averagePrecision(features);
    });
    return drops;
}

} // namespace fraudlens
