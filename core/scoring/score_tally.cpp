#include "core/scoring/score_tally.h"

#include "core/base/format.h"
#include "core/fitting/encode.h"

#include <fmt/format.h>

#include <cmath>

namespace fraudlens {
namespace {

/// More than twice or less than half as many, and more than chance would explain.
bool farFrom(double seen, double expected) {
    return (seen > 2 * expected || seen < expected / 2) &&
           std::abs(seen - expected) > 3 * std::sqrt(std::max(expected, 1.0));
}

} // namespace

ScoreTally::ScoreTally(const TrainedModel& model)
    : model_(model), profiles_(model.profiles.begin(), model.profiles.end()) {}

std::vector<Feature> modelFeatures(const TrainedModel& model,
                                   const std::shared_ptr<const Table>& table) {
    return makeFeatures(table, featuresOf(model.fitted.inputs));
}

std::vector<double> ScoreTally::score(const std::shared_ptr<const Table>& table,
                                      const std::stop_token& stop) {
    const std::vector<Feature> features = modelFeatures(model_, table);
    std::vector<double> scores = model_.fitted.score(features, firstRows(table->rowCount), stop);
    parallelFor(features.size(), [&](std::size_t index) { profiles_[index].add(features[index]); });
    for (const ColumnSpec& spec : model_.columns) {
        if (const Column& column = table->columns[table->require(spec.name)];
            !column.strays.empty()) {
            strays_.try_emplace(spec.name, 0, column.strays.front()).first->second.first +=
                column.strayCount;
        }
    }
    const auto labelColumn = model_.label ? table->find(model_.label->name) : std::nullopt;
    const std::vector<std::uint8_t> labels =
        labelColumn ? labelsOf(table->columns[*labelColumn], model_.positiveValue)
                    : std::vector(scores.size(), noLabel);
    for (std::size_t row = 0; row < scores.size(); ++row) {
        const bool alert = isAlert(scores[row], model_.threshold);
        summary_.alerts += alert ? 1 : 0;
        if (labels[row] != noLabel) {
            (summary_.counts ? *summary_.counts : summary_.counts.emplace())
                .add(labels[row] == 1, alert, 0);
        }
    }
    if (summary_.rows == 0 && table->fingerprint == model_.trainingFingerprint) {
        summary_.warnings.emplace_back("The model was fitted on these very rows, so its results "
                                       "here say nothing about new ones.");
    }
    summary_.rows += scores.size();
    return scores;
}

ScoreSummary ScoreTally::summary() const {
    ScoreSummary summary = summary_;
    if (model_.promise) {
        summary.promised =
            widenedFor(*model_.promise, summary.counts ? summary.counts->rows() : summary.rows);
    }
    if (const auto& promise = model_.promise;
        promise && farFrom(summary.alerts, promise->counts.alertRate() * summary.rows)) {
        summary.warnings.push_back(
            fmt::format("{} of the rows are alerts, far from the {} that validation expects.",
                        formatPercent(static_cast<double>(summary.alerts) / summary.rows),
                        formatPercent(promise->counts.alertRate())));
    }
    for (std::size_t index = 0; index < profiles_.size(); ++index) {
        const FeatureSpec& feature = model_.profiles[index].feature;
        // One day's file rightly holds one weekday, and one morning's a few hours.
        const bool fromClock =
            feature.kind == FeatureKind::Hour || feature.kind == FeatureKind::Weekday;
        if (!fromClock && profiles_[index].hasMoved()) {
            summary.moved.push_back(feature.name);
        }
        if (const std::size_t unseen = profiles_[index].unseen(); unseen > 0) {
            summary.unseen[feature.column] = unseen;
            summary.warnings.push_back(
                fmt::format("{} an unseen value of {}, which training never met.",
                            formatCount(unseen, "row has", "rows have"), feature.column));
        }
    }
    if (!summary.moved.empty()) {
        summary.warnings.push_back(fmt::format(
            "The values of {} have moved far from the training data.", formatList(summary.moved)));
    }
    for (const auto& [column, strays] : strays_) {
        summary.warnings.push_back(fmt::format(
            "{} of {} could not be read and counted as missing, such as \"{}\" on line {}.",
            formatCount(strays.first, "cell", "cells"), column, strays.second.text,
            strays.second.line));
    }
    return summary;
}

} // namespace fraudlens
