#include "core/evaluation/fit.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/fitting/shuffle_drops.h"
#include "core/splits/stratified.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace fraudlens {
namespace {

/// Chooses on a third of the training rows, so that the test rows play no part.
std::vector<Feature> topFeatures(const Dataset& data, const std::vector<Row>& rows,
                                 const Entry& entry, std::uint64_t seed,
                                 const std::stop_token& stop) {
    const Split inner = Stratifier(data, rows, false).holdOut(1.0 / 3, seed);
    const Predictor model =
        fitFeatures(data, data.features, inner.train(), entry, {.seed = seed}, stop);
    std::vector<ColumnDrop> drops = shuffleDrops(data, model, inner.test, {.seed = seed}, stop);
    std::ranges::stable_sort(drops, std::greater(), &ColumnDrop::drop);
    drops.resize(std::min(drops.size(), entry.topFeatures));
    std::set<std::string> chosen;
    for (const ColumnDrop& drop : drops) {
        chosen.insert(drop.column);
    }
    std::vector<Feature> features = data.features;
    std::erase_if(features,
                  [&](const Feature& feature) { return !chosen.contains(feature.spec.column); });
    return features;
}

Predictor fitRows(const Dataset& data, const std::vector<Row>& rows, const Entry& entry,
                  const FitOptions& options, const std::stop_token& stop) {
    if (entry.topFeatures == 0 || entry.topFeatures >= data.features.size()) {
        return fitFeatures(data, data.features, rows, entry, options, stop);
    }
    const auto features = topFeatures(data, rows, entry, deriveSeed(options.seed, "top"), stop);
    return fitFeatures(data, features, rows, entry, options, stop);
}

} // namespace

Predictor fitSplit(const Dataset& data, const SplitPlan& plan, const Split& split,
                   const Entry& entry, const std::stop_token& stop) {
    std::uint64_t seed = deriveSeed(plan.validation.seed, entry.model);
    for (const std::uint32_t part : {split.repeat, split.fold, split.innerPart}) {
        seed = deriveSeed(seed, part);
    }
    return fitRows(data, split.train(), entry, {.seed = seed}, stop);
}

Predictor fitAllRows(const Dataset& data, const Entry& entry, std::uint64_t seed,
                     const std::stop_token& stop) {
    return fitRows(data, data.rows, entry,
                   {.seed = deriveSeed(seed, entry.model), .forNewData = true}, stop);
}

std::vector<double> columnScores(const Dataset& data, const std::string& column,
                                 std::span<const Row> rows) {
    const Table& table = *data.table;
    const std::optional<std::size_t> index = table.find(column);
    if (!index) {
        throw InputError(fmt::format("{} has no column \"{}\".", table.name, column));
    }
    if (table.columns[*index].kind != ColumnKind::Number) {
        throw InputError(fmt::format("In {}, the column \"{}\" does not hold numbers, so it cannot "
                                     "be a score.",
                                     table.name, column));
    }
    std::vector<double> scores;
    for (const Row row : rows) {
        if (std::isnan(scores.emplace_back(table.columns[*index].numbers[row]))) {
            throw InputError(fmt::format("In {}, row {} has no score in the column \"{}\".",
                                         table.name, row + 1, column));
        }
    }
    return scores;
}

} // namespace fraudlens
