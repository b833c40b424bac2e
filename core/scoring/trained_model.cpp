#include "core/scoring/trained_model.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/evaluation/fit.h"
#include "core/fitting/encode.h"
#include "core/scoring/next_threshold.h"
#include "core/thresholds/goal_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace fraudlens {

TrainedModel train(const Splitter& splitter, const Entry& entry, double threshold,
                   const std::stop_token& stop) {
    const Dataset& data = splitter.data();
    const Table& table = *data.table;
    const std::vector<Row> rows = splitter.finalRows();
    const std::optional<TimeSpan> period = splitter.finalSpan();
    TrainedModel model{
        .entry = entry,
        .fitted = fitFinal(splitter, entry, stop),
        .threshold = threshold,
        .positiveValue = data.positiveValue,
        .usual = {.decimal = table.resolved.decimal, .dateOrder = table.resolved.dateOrder},
        .wording = data.wording,
        .trainedOn = table.name,
        .period = period ? formatSpan(data, *period) : "",
        .trainingFingerprint = table.fingerprint,
        .trainingRows = rows.size()};
    if (data.hasLabel()) {
        model.label = table.columns[table.require(data.labelColumn)].spec();
    }
    const std::vector<FeatureSpec> specs = featuresOf(model.fitted.inputs);
    for (const FeatureSpec& spec : specs) {
        if (model.columns.empty() || model.columns.back().name != spec.column) {
            model.columns.push_back(table.columns[table.require(spec.column)].spec());
        }
    }
    model.profiles.resize(specs.size());
    parallelFor(specs.size(), [&](std::size_t index) {
        throwIfStopped(stop);
        model.profiles[index] =
            makeProfile(*std::ranges::find(data.features, specs[index], &Feature::spec), rows);
    });
    return model;
}

TrainedModel train(const Comparison& comparison, const Standing& standing,
                   std::optional<double> stated, const std::stop_token& stop) {
    const Dataset& data = *comparison.data;
    const Tuning& tuning = *standing.tuning;
    if (!standing.result.complete()) {
        throw InputError(entryName(standing.result.entry) +
                         " has not run on every fold. Finish the run first.");
    }
    if (!stated && !tuning.choice.met) {
        throw InputError(unmetSentence(tuning, data.wording, comparison.aim));
    }
    TrainedModel model = train(Splitter(data, *comparison.plan), standing.result.entry,
                               tuning.pointAt(stated).threshold, stop);
    if (!stated) {
        model.goal = goalPhrase(comparison.aim.goal, data.wording);
        if (const auto newer = thresholdFromNewestRows(comparison, standing, model.fitted, stop)) {
            model.goal +=
                fmt::format(" on the newest rows, where the tested rows' {} would miss it",
                            formatScore(std::exchange(model.threshold, *newer)));
        }
        model.goal += tuning.goalMet() ? "" : ", which did not hold when checked";
    }
    model.promise = {tuning.expected(data, stated),
                     comparison.plan->description,
                     standing.areas.averagePrecision.mean,
                     standing.areas.averagePrecision.std,
                     !stated && tuning.checked,
                     stated ? std::nullopt : std::optional(tuning.goalMet()),
                     !tuning.tested->beatsChance};
    return model;
}

} // namespace fraudlens
