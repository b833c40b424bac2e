#include "core/present/result_files.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/json_optional.h"
#include "core/splits/plan_words.h"
#include "core/table/sheet_text.h"

#include <cmath>
#include <fmt/format.h>

namespace fraudlens {
namespace {

using nlohmann::ordered_json;

ordered_json spreadJson(const Spread& spread) {
    return {{"mean", spread.mean}, {"std", spread.std}, {"folds", spread.folds}};
}

ordered_json intervalJson(const std::optional<Range>& interval) {
    return interval ? ordered_json{interval->low, interval->high} : ordered_json();
}

/// A count is a whole number unless rows are reweighted.
ordered_json countJson(double count) {
    return count == std::floor(count) && count < 0x1p53
               ? ordered_json(static_cast<std::int64_t>(count))
               : ordered_json(count);
}

} // namespace

void writeScores(const Destination& destination, const Dataset& data, const SplitPlan& plan,
                 std::span<const ModelResult> results, const std::stop_token& stop) {
    OutputFile file(destination);
    std::vector<std::string> header{"row", "repeat", "fold", "label"};
    for (const ModelResult& result : results) {
        header.push_back(result.entry.id);
    }
    file.write(sheetLine(header));
    for (std::size_t index = 0; index < plan.reportedCount; ++index) {
        throwIfStopped(stop);
        const Split& split = plan.splits[index];
        std::string text;
        for (std::size_t place = 0; place < split.test.size(); ++place) {
            const Row row = split.test[place];
            fmt::format_to(std::back_inserter(text), "{},{},{},{}", row, split.repeat, split.fold,
                           data.labels[row]);
            for (const ModelResult& result : results) {
                text += ',';
                if (const auto& fold = result.folds[index]) {
                    text += formatExact(fold->scores[place]);
                }
            }
            text += '\n';
        }
        file.write(text);
    }
    file.commit();
}

void writeFigures(const Destination& destination, const Comparison& comparison,
                  const Setup& setup) {
    std::string text =
        "model,folds,average_precision_mean,average_precision_std,"
        "pr_auc_trapezoid_mean,pr_auc_trapezoid_std,roc_auc_mean,roc_auc_std,seconds,"
        "goal,goal_met,threshold,checked_tp,checked_fp,checked_fn,checked_tn\n";
    for (const Placing& placing : rank(comparison, setup.rankBy)) {
        const auto& [result, areas, tuning] = *placing.standing;
        std::vector<std::string> cells{result.entry.id,
                                       std::to_string(areas.averagePrecision.folds.size())};
        const auto add = [&](bool known, std::initializer_list<double> values) {
            for (const double value : values) {
                cells.push_back(known && std::isfinite(value) ? formatExact(value) : "");
            }
        };
        add(!areas.roc.folds.empty(),
            {areas.averagePrecision.mean, areas.averagePrecision.std, areas.trapezoid.mean,
             areas.trapezoid.std, areas.roc.mean, areas.roc.std, result.seconds()});
        const std::optional<double> stated = setup.threshold;
        const OperatingPoint point = tuning->pointAt(stated);
        cells.push_back(stated ? "" : goalText(comparison.aim.goal));
        add(placing.standing->hasCurve() && !stated, {tuning->goalMet() ? 1.0 : 0.0});
        add(placing.standing->hasCurve(), {point.threshold});
        // No rows chose a stated threshold, so every fold is counted at that one.
        const Confusion& counts =
            tuning->checked && !stated ? tuning->checked->counts : point.counts;
        add(tuning->checked.has_value(), {counts.tp, counts.fp, counts.fn, counts.tn});
        text += sheetLine(cells);
    }
    writeFile(destination, text);
}

ordered_json evaluationJson(const SplitPlan& plan, const Wording& words,
                            std::span<const ModelResult> results, std::optional<double> trueShare) {
    ordered_json json{{"validation", planPhrase(plan.summary, words)}};
    for (const Split& split : plan.reported()) {
        json["folds"].push_back({{"train_rows", split.trainRows},
                                 {"train_positives", split.trainPositives},
                                 {"test_rows", split.test.size()},
                                 {"test_positives", split.testPositives}});
    }
    for (const ModelResult& result : results) {
        ordered_json model{{"id", result.entry.id}};
        if (result.failure.empty()) {
            const AreaSpreads areas = areaSpreads(plan, result, trueShare);
            model["average_precision"] = spreadJson(areas.averagePrecision);
            model["pr_auc_trapezoid"] = spreadJson(areas.trapezoid);
            model["roc_auc"] = spreadJson(areas.roc);
        } else {
            model["error"] = result.failure;
        }
        json["models"].push_back(std::move(model));
    }
    return json;
}

ordered_json rankingJson(const Comparison& comparison, RankBy by) {
    const std::vector<Placing> placings = rank(comparison, by);
    const Standing* best = recommended(placings);
    ordered_json json{{"recommended", best != nullptr ? ordered_json(best->id()) : nullptr}};
    for (const Placing& placing : placings) {
        json["ranking"].push_back(placing.standing->id());
    }
    return json;
}

ordered_json countsJson(const Estimate& estimate, std::optional<double> savings) {
    const Confusion& counts = estimate.counts;
    return {{"tp", countJson(counts.tp)},
            {"fp", countJson(counts.fp)},
            {"fn", countJson(counts.fn)},
            {"tn", countJson(counts.tn)},
            {"precision", counts.precision()},
            {"recall", counts.recall()},
            {"f1", counts.f1()},
            {"savings", savings},
            {"precision_interval", intervalJson(estimate.precision)},
            {"recall_interval", intervalJson(estimate.recall)}};
}

ordered_json thresholdJson(const Tuning& tuning, const Dataset& data, const Aim& aim,
                           std::optional<double> threshold) {
    const OperatingPoint point = tuning.pointAt(threshold);
    const Areas areas = tuning.corners.areas();
    ordered_json json{{"average_precision", areas.averagePrecision},
                      {"pr_auc_trapezoid", areas.trapezoid},
                      {"roc_auc", areas.roc},
                      {"threshold", point.threshold}};
    json.update(countsJson(tuning.estimateAt(data, threshold), savingsOf(point.counts, data, aim)));
    if (!threshold) {
        json["goal_met"] = tuning.goalMet();
    }
    if (tuning.checked) {
        const Estimate checked = tuning.expected(data, threshold);
        json["checked"] = countsJson(checked, savingsOf(checked.counts, data, aim));
    }
    return json;
}

} // namespace fraudlens
