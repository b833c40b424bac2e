#include "core/scoring/trained_model.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/evaluation/fit.h"
#include "core/fitting/encode.h"
#include "core/learn/catalogue.h"
#include "core/present/sentences.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {

TrainedModel train(const Dataset& data, const Entry& entry, std::uint64_t seed, double threshold,
                   const std::stop_token& stop) {
    const Table& table = *data.table;
    TrainedModel model{
        .fitted = fitAllRows(data, entry, seed, stop),
        .threshold = threshold,
        .positiveValue = data.positiveValue,
        .usual = {.decimal = table.resolved.decimal, .dateOrder = table.resolved.dateOrder},
        .wording = data.wording,
        .trainedOn = table.name,
        .trainingFingerprint = table.fingerprint,
        .trainingRows = data.rows.size()};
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
            makeProfile(*std::ranges::find(data.features, specs[index], &Feature::spec), data.rows);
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
    TrainedModel model = train(data, standing.result.entry, comparison.plan->validation.seed,
                               tuning.pointAt(stated).threshold, stop);
    model.goal = stated ? "" : goalPhrase(comparison.aim.goal, data.wording);
    if (!stated && !tuning.holds(comparison.aim.goal)) {
        model.goal += ", which did not hold when checked";
    }
    model.promise = {.validation = comparison.plan->description,
                     .averagePrecision = standing.areas.averagePrecision.mean,
                     .averagePrecisionStd = standing.areas.averagePrecision.std,
                     .counts = stated ? tuning.curve.at(*stated).counts : tuning.expected(),
                     .checked = !stated && tuning.checked};
    return model;
}

std::string modelSentence(const TrainedModel& model) {
    return fmt::format("{}, fitted on {} of {}. {}{}.", entryName(model.fitted.entry),
                       formatCount(model.trainingRows, "row", "rows"), model.trainedOn,
                       model.threshold == noAlertsThreshold
                           ? "It raises no alerts"
                           : fmt::format("It alerts at {} or more", formatExact(model.threshold)),
                       model.goal.empty() ? "" : ", for " + model.goal);
}

std::string savingNotice(const TrainedModel& model) {
    return modelSpec(model.fitted.entry.model).keepsTrainingRows
               ? "This model's file holds the training rows themselves. Guard it as you guard the "
                 "data."
               : "";
}

} // namespace fraudlens
